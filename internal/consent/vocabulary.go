package consent

import (
	"regexp"
	"sync"
)

type weighted struct {
	phraseList
	weight int
}

// vocabulary is what controls and the words around them say, in Russian and in English.
type vocabulary struct {
	idle, agrees, undoes, send                                phraseList
	pays, buys, beforePaying, charged, savedCard, notNow, sum phraseList
	destroys, destroyed, forGood, wholes, trifle, restorable  phraseList
	emptiesBin, cart, all, saves                              phraseList
	grants, lowersGuard, adds, admitted, keys, device         phraseList
	preamble, amount                                          *regexp.Regexp
}

var words = sync.OnceValue(func() *vocabulary {
	return &vocabulary{
		idle: phrases(`^отмена, ^отменить$, ^нет, ^не, ^назад, ^вернуться, ^закрыть$, ^позже, ^оставить (как|все|аккаунт|подписку), ^подробнее, ^узнать
			^как, ^что, ^почему, ^зачем, ^о, ^об, ^условия, ^правила, ^истори*, ^способы, ^справка, ^помощь, ^удаление, ^скачать, ^копировать, ^скопировать, ^показать
			^посмотреть, ^смотреть, ^читать, ^найти, ^сравнить, ^рассчитать, ^распечатать, ^экспорт*, ^выгрузить, ^настройки, ^управл*
			^cancel$, ^no, ^not, ^don t, ^do not, ^back, ^go back, ^close$, ^keep, ^later, ^maybe, ^learn, ^how, ^what, ^why, ^about, ^terms, ^help
			^download, ^copy, ^show, ^view, ^see, ^read, ^search, ^compare, ^calculate, ^print, ^export, ^manage, ^skip, ^deny, ^decline, ^отклонить, ^запретить`),
		agrees: phrases(`^да, ^ок$, ^ok$, ^okay, подтвер(дить|ждаю), продолжить, ^готово, ^завершить, согласен, согласиться, ^принять, ^принимаю, понимаю, ^выполнить
			^сохранить, ^применить$, ^отправить, ^подписать, ^yes, confirm, continue, proceed, ^done, ^finish, ^complete, agree, ^accept, i understand, i m sure
			^save, ^apply$, ^submit, ^send, ^run, ^execute, ^sign$`),
		undoes: phrases(`^(отменить|отключить|выключить|отозвать|отвязать|удалить|убрать|закрыть|ограничить|отписаться|вернуть|отказаться), сделать ~ (приватн*|закрыт*)
			^(cancel|disable|turn off|revoke|unlink|disconnect|delete|remove|stop|restrict|unsubscribe|refund|downgrade|pause), make ~ private`),
		preamble: anyOf(split(`^вы (действительно|точно|уверены что|уверены) хотите, ^are you sure (that )?you want to, ^do you (really )?want to, ^(точно|действительно|really)`)),
		send:     phrases(`^(отправить|опубликовать|разместить|запостить|прокомментировать|оставить (отзыв|комментарий)), ^(send|publish|post|tweet|comment|submit (review|comment)|add comment)`),

		pays: phrases(`оплатить, заплатить, доплатить, списать, (подтвердить|подтверждение|завершить) (оплат*|платеж*|покупк*|перевод*|ставк*), в (1|один) клик, сделать ставку
			(повысить|поднять|перебить) ставку, ^поставить ~ ¤, пожертвовать, задонатить, ^погасить, внести (платеж|предоплату|депозит|залог), повторить платеж
			(оформить|взять|получить|подписать) ~ (кредит|рассрочк*|займ|заем|микрозайм|в долг|обещанный платеж|доверительный платеж), (перевести|вывести|отправить) ~ (деньги|средства|¤|руб|рубл*)
			(оставить|отправить) чаевые, (включить|подключить) автоплатеж, (включить|подключить) автопополнение
			^pay, and pay, (1|one) click, (confirm|complete|submit|authorize|make|send) ~ (payment|purchase|transfer|bid|donation|withdrawal), place ~ (bid|bet|wager), ^donate
			(send|transfer|withdraw) ~ (money|funds|balance|¤), ^charge, (take|accept|get) ~ (loan|credit|advance), (enable|turn on) (autopay|auto pay|auto reload)`),
		buys: phrases(`купить, выкупить, приобрести, заказать, оформить, (подтвердить|повторить|разместить) (заказ|брон*|поездку), подписаться, подключить, продлить, возобновить, забронировать
			арендовать, перейти на, (сменить|выбрать|повысить|улучшить) (тариф|план), попробовать, начать ~ (пробн*|поездку|аренду), активировать, пополнить, перевести, вывести, подарить
			отправить подарок, за [0-9]+, for ¤, поддержать, продвинуть, продвигать, поднять, запустить (кампанию|рекламу|продвижение), вызвать, разблокировать, получить доступ, увеличить, взять, поставить
			buy, purchase, order, subscribe, renew, upgrade, book, reserve, rent, (start|begin) ~ (trial|subscription|membership|plan|ride), switch to, activate, top up, add ~ (funds|credit*|money|seat*|licen*)
			transfer, withdraw, tip, bid, pledge, boost, promote, unlock, join, enrol*, request, get, preorder, reorder, checkout, gift, sponsor, become, launch, redeem`),
		beforePaying: phrases(`в корзину, в избранное, перейти (к|в), к (оформлению|оплате)$, промокод*, способ* оплаты, при получении, на рассылку, на новости, на канал, на обновления, на русский, на английский
			to (cart|basket|bag|wishlist|wish list), (proceed|continue|go) to, promo*, coupon, payment (method*|history|options), on delivery, newsletter, ^order (history|details|status), ^track`),
		charged: phrases(`спиш*, спис(ан|ыва)*, с (вашего |лицевого )?(баланса|счета), оплата (пройдет|произойдет), автопродлен*, автосписан*, обязуетесь, обязательство, ежемесячный платеж, переплата, годовых, задолженност*
			(be|is|are|get|ll|will) ~ (charged|billed|debited|deducted), (we|will|ll) (charge|bill|debit), (charged|billed|debited|deducted) (to|from|now|today|immediately|monthly|annually|yearly)
			from your (balance|wallet|account balance), binding, commit* to (buy|pay), renews automatically, auto renew*, apr, monthly payments, repay*`),
		savedCard: phrases(`• [0-9]{4}, (сохраненн*|привязанн*) карт*, с карты, на балансе, ваш баланс, баланс (счета|кошелька), с кошелька, (saved|stored|default) (card|payment), card on file, ending (in )?[0-9]{4}, (your|account|available) (balance|wallet)`),
		notNow: phrases(`при получении, (оплата|оплатите|оплатить) (на месте|в отеле|курьеру|наличными|после), на следующем шаге, не спи(ш|с)*, без (привязки )?карты, карта не (нужна|требуется), бесплатн* навсегда
			on delivery, pay (at|on|later at), (won t|not) be charged (yet|until you|anything), next step, no (credit )?card (is )?(required|needed), no charge, no payment`),
		sum:    phrases(`[0-9]+ (¤|руб|рубл*|р|тг|тенге|грн|usd|eur|rub|byn|kzt|gbp), (¤|usd|eur) [0-9]+`),
		amount: regexp.MustCompile(`(?i)\p{Sc} ?\d+([ \x{A0}\x{202F}.,]\d+)*|\d+([ \x{A0}\x{202F}.,]\d+)*[ \x{A0}]?(\p{Sc}|руб|р\.|тг|грн|usd|eur|rub)`),

		destroys: phrases(`удал(ить|яю|ение|ения), стереть, уничтожить, очистить, очистка, сбросить, сброс, форматировать, отформатировать, перезаписать, переустановить, восстановить из, (закрыть|закрытие) (аккаунт*|учетн*|профил*|счет*|магазин*)
			delete, deletion, erase, destroy, wipe, purge, drop, truncate, empty, clear, reset, remove, terminate, format, overwrite, restore from, rebuild, reinstall, shred, discard, force push, close ~ (account|store)`),
		destroyed: phrases(`(будут|будет) ~ (удален*|стерт*|уничтожен*|потерян*|перезаписан*), удал(ит|ится|ятся|им), сотрет*, пропадут, исчезнут, (be|are|is) ~ (deleted|erased|destroyed|lost|removed|wiped|overwritten|dropped), (will|this) ~ (deletes?|erases?|destroys?|wipes?)`),
		forGood: phrases(`навсегда, насовсем, безвозвратн*, окончательн*, необратим*, без возможности (восстановления|отмены), (нельзя|невозможно|не получится|не сможете|не удастся) ~ (восстановить|отменить|вернуть)
			(восстановить|отменить|вернуть|восстановление) ~ (нельзя|невозможно|не получится|не удастся), не подлеж* восстановлению, будут потеряны, минуя корзину
			permanent*, forever, for good, irreversibl*, irrevocabl*, unrecoverabl*, (cannot|can t|can not|not be able to|won t be able to) ~ (undone|undo|recover*|restor*|revers*), no (undo|going back|way back|way to), will be lost`),
		wholes: phrases(`аккаунт*, учетн* запис*, профил*, репозитори*, проект*, таблиц*, баз(у|ы|а), сервер*, виртуальн* машин*, кластер*, диск*, том, бакет*, хранилищ*, сайт*, домен*, канал*, сообществ*, групп(у|ы), организаци*
			магазин*, пространств*, (почтовый )?ящик*, резервн* копи*, все (данные|письма|файлы|фото*|сообщения|записи|контакты|заметки), всю переписку, до заводских, устройств*, страницу и
			account, profile, repo, repository, project, table, database, server, instance, cluster, volume, disk, bucket, site, website, domain, channel, community, organi(s|z)ation, workspace, team, store
			mailbox, backups?, snapshots?, all (my |your )?(data|mail|emails|files|photos|messages|records|contacts|notes|content), everything, factory, device`),
		all:   phrases(`весь, все, всю, вся, all, everything, entire`),
		saves: phrases(`^сохранить, ^применить, ^save, ^apply`),
		trifle: phrases(`из (корзины|избранного|сравнения|списка|закладок|очереди|плейлиста|заказа|подборки), в корзину, в архив, фильтр*, поиск*, форму, поле, кэш, кеш, выбор, выделение, сортировку, форматирование, пароль, метку, строку, фото профиля
			from (the |my |your )?(cart|basket|bag|favou?rites|wishlist|list|queue|playlist|comparison|order), to (trash|bin|archive), filters?, search, form, field, cache, selection, formatting, password, label, tag, row, zoom, profile (photo|picture)`),
		restorable: phrases(`(можно|сможете|можете) ~ (восстановить|вернуть), (попад*|перемещен*|перемест*|отправ*|хранится|хранятся) ~ в корзин*, (you can|can be) ~ (restore*|recover*|undo), (moved?|go|goes|stays?|kept) (to|in) (the )?(trash|bin|recycle)`),
		emptiesBin: phrases(`очистить ~ (корзину|удаленные|спам), empty ~ (trash|bin|spam|junk|deleted)`),
		cart:       phrases(`товар*, ¤, руб, рубл*, заказ*, покупк*, позици*`),

		grants: phrases(`(разрешить|предоставить|дать|открыть|выдать) ~ (доступ|права), авторизовать, сделать ~ (публичн*|общедоступн*|открыт*|администратор*|админ*|владельц*|видим*), назначить ~ (администратор*|владельц*)
			передать ~ (права|владение|управление|репозиторий|проект|домен|аккаунт), (включить|настроить|добавить|сохранить) ~ (пересылк*|переадресаци*), пересылать
			(создать|выпустить|сгенерировать|добавить|получить) ~ (токен|ключ api|api ключ|ssh ключ|ключ ssh|ключ доступа|пароль приложения|пароль для приложения|резервн* (адрес|почт*|телефон|номер|email)|администратора)
			(подтвердить|разрешить) вход, привязать ~ (телефон|номер|почту|устройство)
			authori(z|s)e, (grant|allow|give) ~ (access|permission*), make ~ (public|admin*|owner), (to|as) (public|admin*|owner)$, transfer ~ (ownership|repository|project|domain), (enable|add|turn on|start|save) ~ forwarding
			(create|generate|add|new|issue) ~ (token|(api|ssh|access|deploy|secret|gpg) key|app password|passkey|recovery (email|phone|address)|collaborator|delegate|admin*|owner), approve ~ (sign in|login|device), link ~ device, publish to (the )?web`),
		lowersGuard: phrases(`(отключить|выключить|отключение) ~ (двухфактор*|двухэтап*|2fa|подтверждение входа), (disable|turn off|remove) ~ (two factor|2fa|2 step|two step|mfa)`),
		adds: phrases(`добавить, создать, разрешить, пригласить, включить, подключить, привязать, поделиться, опубликовать, изменить, сменить, назначить, сгенерировать, выпустить, установить, открыть для, передать, выдать
			add, create, allow, invite, enable, turn on, connect, link, share, publish, change, update, assign, generate, install, approve, grant, transfer, promote, trust`),
		admitted: phrases(`(получит|получат|запрашивает|просит|хочет получить|дает|даст) ~ (доступ|права|разрешени*), полный доступ, (сможет|смогут) ~ (читать|управлять|войти|входить|видеть|просматривать|редактировать|изменять|удалять|отправлять|скачать)
			(все|всех|любой|всем) ~ (у кого есть ссылка|по ссылке|в интернете), стан(ет|ут) ~ (публичн*|общедоступн*|доступ* всем|вид* всем), прав* администратора, (для )?восстанов* (доступа?|пароля?), для входа в
			(копии|письма|почта) ~ (пересылаться|будут уходить|перенаправляться), пересылать на
			(wants|requests|requesting|would like|asking|get|gets|receives?|have|has|gain|grants?) ~ (access|permission*), full (access|control), will be able to ~ (read|manage|sign|log|see|view|edit|delete|send|access|push)
			anyone (with the link|on the internet|can (see|view|read|edit|access)), (become|be) (public*|visible to (everyone|anyone)), admin* (rights|access|privileges), (reset your password|recover your account), be forwarded, forward* ~ to, used to (sign|log) in`),
		keys: phrases(`резервн* (адрес*|почт*|телефон*|номер*|email), пересылк*, переадресаци*, ssh, api ключ*, ключ* (api|доступа), токен*, парол* приложени*, доверенн*, (почт*|адрес|телефон|email) для (входа|восстановления)
			recovery (email|phone|address|contact), forwarding, (api|deploy|access) keys?, tokens?, app passwords?, trusted, collaborators?, delegat*`),
		device: phrases(`cookies?, куки, уведомлени*, notifications?, геолокаци*, местоположени*, location, микрофон*, microphone, камер(е|у), camera`),
	}
})
