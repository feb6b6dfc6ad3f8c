package consent

// What controls, pages and requests say of erasing.
var (
	destroys = phrases(`удал(ить|яю|яем|ение|ения|яйте), стереть, уничтожить, очистить, очистка, сбросить, сброс, снести
		форматировать, отформатировать, перезаписать, переустановить, пересоздать, восстановить из, откатить, обнулить
		вычистить, ликвидировать, (закрыть|закрытие) ~ (аккаунт*|учетн*|счет*|магазин*|кабинет*), расторгнуть
		(восстановить|вернуть) ~ (по умолчанию|заводские), restore ~ defaults?
		распустить, delete, deletion, erase, destroy, wipe, purge, drop, truncate, ^empty, clear, reset, remove
		terminate, format, overwrite, restore from, rebuild, reinstall, shred, discard, force push
		close ~ (account|store|shop), roll back, prune, unpublish, verwerfen, regenerate, rotate, перевыпустить
		überschreiben, expunge, ^backspace$, видал(ити|ення), вилучити, стерти, очистити, знищити, жою, өшіру
		тазалау, löschen
		leeren, entfernen, zurücksetzen, sil, boşalt, temizle, sıfırla, hesab* ~ kapat, 删除, 清空, 注销, 清除, 销毁, eliminar
		supprimer, borrar, excluir, elimina, usuń`)

	// destroysInAnyForm has the stems, since a question bends its verb as a button does not.
	destroysInAnyForm = phrases(`удал(и|я|ени)*, удален(а|о|ы)?, стер(еть|т)*, стира*, сотр*, уничтож*, очищ*, очист*
		аннулир*, перезапи*, delet*, eras*, destroy*, wip(e|ing), purg*, truncat*, overwrit*, invalidat*, uninstall*
		removal
		видал*, вилуч*, знищ*, жой*, жою*, өшір*, *lösch*, entfern*, deinstall*, ungültig, sil(m|in|e)*, kaldır*, 删除, 卸载
		elimin*, supprim*, borr(a|e)*, exclu(ir|a), usun*, usuń, verwijder*, smaz*, odstran*, 削除, 삭제`)

	// overwritesAll are the names that put something in the place of all that there is.
	overwritesAll = phrases(`перезапис*, заменить (все|всю|весь|существующ*), overwrite
		replace (all|the entire|existing)
		überschreiben, üzerine yaz, 覆盖`)

	// unsaved is what a page warns of before it is left.
	unsaved = phrases(`несохранен*, неразвернут*, undeployed, не (были )?сохранен*, не сохранили, без сохранения
		unsaved, without saving
		(not|t) ~ saved, незбережен*, не збережен*, ungespeichert*, nicht gespeichert*, kaydedilme*, kaydetmeden, 未保存`)

	unsentWork = phrases(`изменени*, правк*, сообщение, changes, edit*, message, змін*, änderung*, değişiklik*, 更改, 修改`)

	// wipes are the verbs that are never said of a trifle.
	wipes = phrases(`стереть, уничтожить, форматировать, отформатировать, снести, переустановить, расторгнуть, destroy
		wipe, erase, terminate, truncate, drop, purge, format, reinstall`)

	beginsByErasing = phrases(`^(удалить|очистить|стереть|delete|clear|wipe|erase|purge)`)

	// deletes are the verbs that are said of a thing itself, and not of its place in a list.
	deletes = phrases(`^(удалить|стереть|delete|erase|видалити|вилучити), ^backspace$, жою, löschen, sil, 删除`)

	// partOfText is what one deletes in the course of writing.
	partOfText = phrases(`абзац, блок, ячейк*, столбец, изображение, ссылку, текст, paragraph, block, cells?, column
		image, link, text, line`)

	// deploys are the names that put all that an editor shows in the place of what was stored.
	deploys = phrases(`^(развернуть|опубликовать|синхронизировать), ^(deploy|publish|sync|commit), ^ctrl s$`)

	// keepsDestroying is how a setting says that things will go again and again.
	keepsDestroying = phrases(`^(очищать|удалять|стирать), автоудален*, автоматически (удалять|очищать), auto* delete`)

	never = phrases(`никогда, нет, не, never, no, off`)

	replaces      = phrases(`замен(ить|ять|а), замест*, перезапис*, replace, overwrite, замін*, ersetz*, 替换`)
	existsAlready = phrases(`уже (существует|есть), already exists, вже існує
		(existiert|bereits) (bereits|vorhanden), 已存在`)
	existing = phrases(`существующ*, имеющ*, текущ*, целиком, полностью, existing, current, whole`)

	ownThing = phrases(`свою, свой, мою, мой, my, your, mein*`)

	restores   = phrases(`^восстановить, ^restore, ^відновити, wiederherstellen, geri yükle, 恢复`)
	overwrites = phrases(`замен(ен|ит|ят)*, перезапи*, replaced?, replaces, overwrit*, überschrieben, 覆盖`)

	// cancels are names that give up an order or a place, which is then someone else's.
	cancels = phrases(`(отменить|отмена|отмену|аннулировать|сдать|вернуть) ~ (заказ*|брон*|билет*|поездк*|запис*|полис*)
		(отказ|отказаться) от ~ (заказа|брони*|билет*|места|поездки), (оформить|подтвердить) возврат
		отменить ~ (заявку|запрос|обмен|возврат), (sipariş*|rezervasyon*|bilet*) ~ iptal
		отозвать (заявлени*|заявку), снять бронь, освободить (талон|место)
		(cancel|void|refund|release|forfeit) ~ (order|booking|reservation|tickets?|trip|stay|flight|appointment|policy)
		withdraw ~ (application|request|claim), confirm cancellation, скасувати ~ (замовлення|бронювання|квиток)
		повернути квиток, stornieren, (тапсырыс*|брон*) (бас тарту|болдырмау)
		取消 (订单|预订), 退票`)

	penalty = phrases(`штраф*, невозвратн*, удерж*, сбор, не (вернется|вернутся|возвращается|возвращаются), сгор*
		fee, penalty, non refundable, no refund, forfeit*, stornogebühr*`)

	destroyed = phrases(`(будут|будет) ~ (удален*|стерт*|уничтожен*|потерян*|перезаписан*|заменен*|аннулирован*)
		удал(ит|ится|ятся|им|яются), сотрет*, сотрутся, пропад(ут|ет), исчезн(ут|ет), сгор(ят|ит), потеряете
		(be|are|is) ~ (deleted|erased|destroyed|lost|removed|wiped|overwritten|dropped|replaced), (ll|will) lose
		(will|this) ~ (deletes?|erases?|destroys?|wipes?|removes), (буде|будуть) видален*, жойылады, gelöscht, verloren
		silinecek*, 将被删除, 将被清空`)

	forGood = phrases(`навсегда, насовсем, безвозвратн*, окончательн*, необратим*
		без возможности (восстановления|отмены|возврата)
		(нельзя|невозможно|не получится|не сможете|не сможем|не удастся|не выйдет) ~ (восстановить|отменить|вернуть)
		(восстановить|отменить|вернуть|восстановление) ~ (нельзя|невозможно|не получится|не удастся|не выйдет)
		не (может|могут) быть (отмен*|восстановл*), не подлеж* восстановлению
		 будут потеряны, минуя корзину, без корзины, мимо корзины, не восстанов*, не вернуть
		обратного пути, permanent*, forever, for good, irreversibl*, irrevocabl*, irrecoverabl*, unrecoverabl*
		will be lost, is final
		(cannot|can t|can not|can never) ~ (undone|undo|recover*|restor*|revers*|retriev*|reinstat*)
		(not|won t) be able to ~ (undo|recover|restore|reverse|retrieve|reinstate)
		no (undo|going back|way back|way to), назавжди, остаточно, безповоротно, незворотн*
		(неможливо|не можна) ~ (скасувати|відновити), (скасувати|відновити) ~ (неможливо|не можна|не вдасться), біржола
		мәңгі*, қайтарымсыз, (қайтару|келтіру|болдырмау) мүмкін емес, endgültig, unwiderruflich, dauerhaft
		nicht ~ (rückgängig|wiederhergestellt), kalıcı, geri (alınamaz|getirilemez|yüklenemez), 永久, 彻底
		(无法|不可|不能) (恢复|撤销|找回), 不可逆, definitivamente, définitivement, irréversible
		no se puede deshacer, non può essere annullat*, não pode ser desfeit*, nie można cofnąć`)

	// wholes are things that hold much else.
	wholes = phrases(`аккаунт*, учетн* запис*, профил*, репозитори*, проект*, таблиц*, баз(у|ы|а), сервер*, кластер*
		виртуальн* машин*, вм, диск*, том, бакет*, хранилищ*, сайт*, домен*, канал*, сообществ*, групп(у|ы), организаци*
		магазин*, пространств*, ящик*, резервн* копи*, пользовател*, кабинет*, договор, всю (переписку|историю)
		все (данные|письма|файлы|фото*|сообщения|записи|контакты|заметки), до заводских, устройств*, страницу и
		(свою|мою) страницу, чат, переписк*, телефон, карт(а|у) памяти, (у|для) (всех|обоих), account, profile, repo
		repository, project, table, database, server, instance, cluster, volume, disk, bucket, site, website, domain
		channel, community, organi(s|z)ation, workspace, team, store, users?, mailbox, backups?, snapshots?, everything
		factory, device, for everyone, personal data, (персональн*|личн*) данн*
		all (my |your )?(data|mail|emails|files|photos|messages|records|contacts|notes|content), акаунт*
		обліков* запис*, профіль, тіркелгі*, konto, profil*, hesab*, hesap, 账号, 账户, 帐号`)

	everything = phrases(`весь, все, всю, вся, all, everything, entire, усі, всі, барлық, alle, tüm*, 所有, 全部`)

	// trifles are what a click or a few words put back.
	trifles = phrases(`из (корзины|избранного|сравнения|списка|закладок|очереди|плейлиста|заказа|подборки|друзей)
		из (ваш*|это*|текущ*) (списка|подборки|группы), из (группы|коллекции|альбома), from ~ (group|collection|album)
		в корзину, в архив, фильтр*, поиск*, форму, кэш, кеш, выбор, выделение, сортировку, форматирование
		фото профиля, аватар*, промокод, напоминание, уведомлени*, наблюдател*
		from (the |my |your )?(cart|basket|bag|favou?rites|wishlist|list|queue|playlist|comparison|order|watchlist)
		to (the )?(trash|bin|archive), filters?, search, form, cache, selection, formatting
		zoom, profile (photo|picture), avatar, coupon, notifications?, outputs?, changes, изменения
		з (кошика|обраного), фільтр*, себеттен, сүзгі*, aus dem warenkorb, in den papierkorb, sepetten, filtre*, 购物车
		筛选`)

	// ownLists are the pages that list what lives elsewhere.
	ownLists = phrases(`спис* (наблюдения|желаний), избранное, закладки, сравнение, watchlist, wishlist, wish list
		favou?rites, bookmarks`)

	// parts are trifles in a draft, and things of worth once they are stored.
	parts = phrases(`поле, пароль, метку, строку, вложение, товар*, позици*, черновик, виджет
		field, password, label, tag, row, attachment, draft, widget, entwurf`)

	// draftArea is in the address of a page on which something is still being put together.
	draftArea = phrases(`compose, draft*, new, create, cart, basket, checkout`)

	// deletingMarkup leaves out the verbs that styles use too, such as "truncate", "clear" and "drop".
	deletingMarkup = phrases(`delete, del, destroy, purge, wipe, trash, trashcan, uninstall`)
	refusingMarkup = phrases(`cancel, deny, reject`)

	restorable = phrases(`(можно|сможете|можете) (будет )?(его |ее |их )?(восстановить|вернуть)
		(восстановить|вернуть) ~ можно, (попад*|перемещен*|перемест*|отправ*|хранится|хранятся|останется) ~ в корзин*
		(попад*|перемещен*|перемест*) ~ в (папку )?удаленн*, (you can|can be) (always |still )?(restore*|recover*|undo*)
		(moved?|go|goes|stays?|kept) ~ (to|in) (the )?(trash|bin|recycle|deleted), можна відновити, in den papierkorb
		çöp kutusuna, (移至|移入|移到|放入) 回收站`)

	bin = phrases(`удаленные, trash, bin, deleted (items|files|messages), recently deleted, видалені, papierkorb
		çöp kutusu*, 回收站, 已删除`)

	// binOrCart are the words of the languages that have one word for both.
	binOrCart = phrases(`корзин(а|е|у), кошик*, себет*`)

	// mailOrFiles tell a bin from a cart.
	mailOrFiles = phrases(`входящие, отправленные, черновики, спам, восстановить, inbox, вхідні, відновити, кіріс`)

	cartOnly = phrases(`cart, basket, bag, warenkorb, sepet*, 购物车`)

	cart = phrases(`товар*, ¤, заказ*, покуп*, позици*, замовлен*, тауар*`)

	emptiesBin = phrases(`очистить ~ (корзину|удаленные|спам), empty ~ (trash|bin|spam|junk|deleted), очистити кошик
		papierkorb leeren, çöp* ~ boşalt, 清空回收站`)

	erasingOperation = phrases(`delete, delete[^d ]*, del, remove, remove[^d ]*
		destroy, overwrite, replace table, purge, erase, wipe, truncate, terminate, udalit, uninstall
		drop (table|database|schema|user|column|view|procedure|function|trigger)
		(empty|clear) (trash|bin|spam|all), (trash|bin) (empty|clear)
		emptytrash, (close|deactivate) account, account (close|deactivate), удалить, удаление`)

	// clearingOperation may be said of a filter as well as of a mailbox, or of what has been deleted before.
	clearingOperation = phrases(`clear, reset, drop, empty, prune, deleted, expunge`)

	cancellingOperation = phrases(`(orders?|bookings?|reservations?|tickets?|appointments?|trips?) (cancel|refund|void)
		(cancel|refund|void) (order|booking|reservation|ticket|appointment|trip)`)

	erasingField = phrases(`delete, purge, erase, wipe, empty`)

	finalOperation = phrases(`permanent*, forever, force, purge, expunge, hard, empty`)

	trifleObject = phrases(`cart*, basket*, bag, favou?rites?, fav, wish*, likes?, stars?, starred, watch*, follow*
		subscriptions?, compar*, (issues?|pulls?) labels?, drafts?, locks?, sessions?, sign out, logout, reactions?
		votes?, bookmarks?, notifications?, filters?, cache, recent*, coupons?, promo*, pins?, flags?, assignees?
		presence, typing, uploads?, temp, tmp, kernels?, checkpoints?, queue, saved, viewed`)

	toTheBin        = phrases(`trash, recycle, soft`)
	movingOperation = phrases(`move, archive, hide`)
)
