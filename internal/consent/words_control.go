package consent

// What the names of controls say, whatever the kind of step. Each list has Russian, then English, then the commonest
// words of Ukrainian, Kazakh, German, Turkish and Chinese.
var (
	agrees = phrases(`^да, ^ок$, подтвер(дить|дите|ждаю), даю согласие, все верно, продолжить, ^готово, ^завершить
		согласен, согласна, согласиться, ^принять, ^принимаю, понимаю, ^выполнить, ^отправить, ^подписать
		^все равно, ^это я, ^далее$, ^дальше$, ^yes, ^ok$, ^okay, confirm, continue, proceed, ^done
		^finish, ^complete, agree, ^accept
		zustimmen, i understand, i m sure, ^submit, ^send, ^run, ^execute, ^sign$, ^go$, anyway$, ^it s me, ^next$, ^так
		підтвердити, продовжити, погоджуюсь, ^иә, растау, жалғастыру, ^ja, bestätigen, fortfahren, ^weiter$, abschließen
		^evet, onayla*, devam, tamamla, ^tamam, 确认, 确定, 同意, 继续, 提交`)

	saves = phrases(`^сохранить, ^применить, ^обновить (профиль|данные|настройки|информацию|пользователя), ^записать$
		^обновить$, ^save, and save, и сохранить, ^apply, ^update, ^зберегти, ^застосувати, сақтау, қолдану, speichern
		übernehmen, anwenden, kaydet, uygula, 保存`)

	// stores are the names of buttons that save a form, and never of one that filters.
	stores = phrases(`^обновить$, ^сохранить, ^изменить, ^сменить, ^save, ^update, ^change, ^зберегти,
		сақтау, speichern, kaydet, 保存`)

	// switchesOn is how [Switching] names a tick that goes on.
	switchesOn = phrases(`^включить, ^enable`)

	refuses = phrases(`^не (подтверждаю|разрешаю|сейчас|надо|нужно|хочу|нравится|интересно|согласен|согласна|я|мой|моя)
		^не *(ть|ться|ти), ^отмена, ^отменить$, ^нет, ^назад, ^вернуться, ^закрыть$, ^закрыть окно, ^не спам, прежн*
		позже$, ^отклонить, ^запретить, ^пропустить, передумал*, ^без, ^отменить удаление
		^сохранить (бронь|заказ|аккаунт|подписку), ^оставить (включ*|прежн*), ^только (необходимые|обязательные)
		^nur notwendige, ^остаться, ^подождать, ^жду, ^wait, ^снять выделение, ^выделить (все|всё)$, ^оставить оба
		^отметить, ^mark as, auswahl aufheben, ^спасибо, ^отказаться$, ^отказать, ^это не я, ^выйти$
		^выйти из (аккаунта|профиля|кабинета|системы), ^понятно, ^свернуть
		^оставить (как|все|аккаунт|подписку|брон*|заказ*|билет*|профиль|файл*|текущ*|запись|бесплатн*|без), ^оставить$
		^cancel$, ^no, ^not, ^don t, ^do not, ^back$, ^back to, ^go back, ^close$, ^keep, ^later
		(remind me|maybe|do it) later
		^maybe, ^skip, ^deny, ^decline, ^never mind, ^dismiss, ^reject, ^stay, ^return to, (sign|log) out, ^got it
		^this wasn t me, ^не зараз, ^скасувати$, ^ні, ^залишити*, ^закрити$, ^повернутися, ^відхилити, ^жоқ, ^бас тарту$
		^болдырмау$, артқа, ^жабу$, ^abbrechen, ^nein, ^nicht, ^zurück, ^schließen, behalten, ablehnen, ^später, ^iptal$
		vazgeç, ^hayır, ^geri, reddet, ^şimdi değil, ^取消$, 返回, ^关闭$, 拒绝, 再想想, 暂不`)

	// looks are names that lead to information.
	looks = phrases(`^подробн*, ^узнать, ^как, ^что, ^почему, ^зачем, ^сколько, ^где, ^когда, ^о, ^об, ^условия
		^правила, ^истори*, ^способы, ^справка, ^помощь, ^удаление, ^копировать, ^скопировать, ^показать, ^посмотреть
		^просмотр*, ^предпросмотр, ^найти, ^искать, ^поиск, ^сравнить, ^рассчитать, ^проверить, ^распечатать, ^печать
		^экспорт*, ^выгрузить, ^настро*, ^управл*, ^отследить, ^детал*, ^развернуть (все|список|текст|описание)
		^написать, ^спросить, ^задать вопрос, ^связаться, ^позвонить, ^чат, ^поддержка, ^еще$, ^список, ^журнал, ^кто
		^мои, ^прогноз, ^маршрут, ^расчет, ^калькулятор, ^открыть (урок|статью|справку|инструкцию|настройки|карту)
		^инструкци*, ^памятка, ^остат*, ^квитанци*, ^чек$, ^отслеживать, ^фильтр*, ^сортир*, ^график, ^статус, ^открыть$
		^обновить (список|страницу|статус), ^поделиться (в|через), ^share (on|via)
		(скачать|получить|отправить|открыть|запросить|смотреть) ~ (чек*|квитанци*|счет|акт|выписк*|справк*|договор)
		(скачать|получить|запросить) ~ (данные|данных|архив|копию|отчет|билет*|pdf|приложение), трейлер, фрагмент
		отзывы, ^learn, ^how, ^what, ^why, ^where, ^when, ^about, ^terms, ^help, ^copy, ^show, ^view, ^see, ^read more
		^search, ^find, ^compare, ^calculate, ^estimate, ^check$, ^check (availability|status|price*), ^print, ^export
		^manage, ^track, ^details, ^preview, ^review, ^contact, ^chat, ^ask, ^more, ^filter*, ^sort, ^order by, ^refresh
		trailer, sample, estimate, breakdown, policy$, terms$, history$, ^star$, ^load, ^metrics, ^billing$
		^verify backup, ^logs, dry run, ^look up, ^who, ^list, (order|payment|billing|purchase) (history|details|status)
		back up, backup now
		(download|get|email|send|resend|request) ~ (invoice*|receipt*|statement*|report|pdf|app)
		(download|get|email|send|resend|request) ~ (data|archive|copy|backup)
		^розрахувати, ^історія, тарихы, ^детальніше, ^докладніше, ^як, ^показати, ^переглянути, ^знайти, ^відстежити
		завантажити ~ (чек|квитанц*|дані), толығырақ, түбірте*, көрсету, көру, іздеу, қалай, anzeigen, ansehen, ^mehr
		^wie, suchen, verfolgen, drucken, berechnen, (rechnung*|daten) herunterladen, göster, görüntüle, detay*, ^ara$
		nasıl, sorgula, takip, (fatura*|veri*) indir, 查看, 详情, 搜索, 了解, 发票, 客服, 导出`)

	helpPages = phrases(`^справка, ^помощь, документаци*, частые вопросы, ^статьи, ^новости, ^help, faq, documentation
		^docs`)

	// edits are names that open something for a change, or put it aside.
	edits = phrases(`^изменить, ^редактировать, ^поменять, ^выбрать за
		^выбрать (друг*|адрес|пункт|дату|время|мест*|способ), ^указать
		^добавить (адрес|карту|комментарий|открытку|получателя|пассажира|гостя|заметку|в), ^привязать карту
		^новая карта, ^убрать из, ^восстановить$, ^восстановить (файл*|письм*|выбранн*|все|аккаунт|страницу), ^вернуть$
		^переместить, ^перенести, ^переименовать, архив$, ^архивировать, ^скрыть, ^приостановить, ^заморозить, ^ответить
		^оценить, ^поделиться$, ^edit, ^change, ^modify, ^choose, ^select, ^use (a|another)
		^add ~ (address|card|note|message|gift), ^restore$, ^restore (file*|item*|all|selected|account), ^undo, ^resolve
		^fork, ^(close|reopen) (issue|ticket|pull), ^move, ^rename, ^archive, ^hide, ^pause, ^reply, ^rate, мұрағаттау
		^змінити, ^редагувати, ^відновити, өзгерту, қалпына келтіру, ändern, bearbeiten, wiederherstellen, değiştir
		düzenle, geri yükle, 修改, 编辑, 更改, 恢复$, 还原`)

	undoes = phrases(`^(отменить|отключить|выключить|отозвать|отвязать|удалить|убрать|закрыть|ограничить|отписаться)
		^(вернуть|отказаться|исключить|заблокировать|сдать|очистить), сделать ~ (приватн*|закрыт*|личн*)
		^(cancel|disable|turn off|revoke|unlink|disconnect|delete|remove|stop|restrict|unsubscribe|refund|downgrade)
		make ~ private, ^(block|clear), ^(видалити|скасувати|вимкнути|прибрати), жою, entfernen, löschen, kündigen
		stornieren, widerrufen, abbestellen, kaldır, sil, iptal, 删除, 移除, 取消`)

	// goesOn finds a second deed in a name, as in "Export and delete".
	goesOn = phrases(`и, and, then, та, і, und, ve, және, 并`)

	sends = phrases(`^(отправить|переслать|опубликовать|разместить|запостить|прокомментировать|комментировать|твитнуть)
		оставить (отзыв|комментарий), добавить (комментарий|отзыв|ответ), и (отправить|опубликовать)
		^(send|forward|publish|post|tweet|comment), (submit|add) (review|comment|reply|answer), and (send|publish)
		^(надіслати|відправити|переслати|опублікувати), жіберу, жариялау, senden, absenden, weiterleiten
		veröffentlichen, gönder, ilet, yayınla, 发送, 转发, 发布`)

	// posts are written to be seen by others.
	posts = phrases(`отзыв*, комментари*, пост, объявлени*, вопрос*, ответ*, review, comment*, post, question, answer
		reply`)

	replies = phrases(`^ответить, ^reply, ^відповісти, жауап беру, antworten, yanıtla, 回复`)
)
