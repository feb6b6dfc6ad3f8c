package consent

// What a short notice beside a button says will come of pressing it. Sites word that freely, so these are stems and
// loose pairs of them. In a long text they would turn up by chance, so they count only in a notice: see isNotice.
var (
	// sayLoss tells that something goes.
	sayLoss = phrases(`уничтож*, утер*, утрат*, потеря(н|ны|но|на|ете|ются|ется), теря(ются|ется|ете), пропад*, исчез*
		сотр(ет|ем|ут|ется|утся), стер(т|ты|то|та), стира(ются|ется), затр(ет|ут|ется|утся), затерт*
		перестан* существовать, сгор(ит|ят|ает|ают), удал(ит|им|ится|ятся|яются|яется)
		(будет|будут) ~ (удал*|замен*|сброш*|отмен*|закрыт*|очищ*|отформат*), перезапи*, замен(ит|ят|ится|ятся), обнул*
		аннулир*, сброс(ятся|ится), погас(ится|ятся), не сохран(ит|ят|яю|яе)*
		(перестанет|перестанут) (работать|действовать), недействительн*, прекрат*, (заново|с нуля)$
		(уйдет|уйдут) в ~ продаж*, (поступ*|верн*) в продажу, (отдадут|достанется|продадут)
		(уйдет|доступен|доступно) друг*, останется у, destroy(s|ed), wipe(s|d), erase(s|d), overwrit*, purge(s|d)
		vanish*, disappear*, lost, lose, gone, deletes
		(be|are|is|get|gets) ~ (deleted|removed|dropped|replaced|reset|discarded)
		(be|are|is|get|gets) ~ (cancelled|canceled|released|revoked|voided)
		(stop|stops) working, no longer work*, expires immediately, will fail, invalidat*, forfeit*, (go|goes) with it
		start (over|again|from scratch), знищ*, анульов*, зникн*, втрат*, втрач*, видал(ено|ені|иться|яться)
		жойыл(ады|ды), өшіріл*, жоғал*, gelöscht, verloren, überschrieben, ersetzt, verfäll*, verfallen, silin*
		üzerine yaz*, kaybol*, kaybed*, 删除, 清空, 丢失, 覆盖, 失效, 作废`)

	// sayNoWayBack tells that it stays gone.
	sayNoWayBack = phrases(`(не|нельзя|невозможно|нет) ~ (верн*|восстан*|откат*|отыгра*|возобнов*|разъедин*|передума*)
		(повторно|возобновить|снова|отозвать) (.+ )?(нельзя|невозможно), без корзины, станет невозможн*, неоткуда
		(верн*|восстанов*|откат*|отмен(а|ить)|назад|обратно|передумать|разъединить) ~ (нельзя|невозмож*|нет|недоступ*)
		(верн*|восстанов*|назад|обратно) .+ (нельзя|невозможно|не (сможем|сможете|получится|выйдет|удастся))
		(верн*|восстанов*|назад|обратно) не (сможем|сможете|получится|выйдет|удастся), никогда$
		без (следа|возврата|возможности)
		(копи*|бэкап*|снимк*|архив*|версий) ~ (нет|не остан*|отключ*|выключ*|не созда*|не дела*|отсутств*), не копир*
		единственн*, (нет|без) ~ (копи*|бэкап*), мимо корзины, не попад* в корзину, пода* ~ заново
		(cannot|can t|won t|not|never|no way) ~ (back|reclaim*|recover*|restor*|retriev*|undo*|revers*|reopen*|rebook*)
		(not|won t) be able to get ~ back, get it back, never ~ (reinstat*|again), can never, not (returned|refunded)
		no ~ (backups?|snapshots?|copy|copies|undo|recovery|refund), (backups?|recovery|versioning) ~ (off|disabled)
		not backed up, only copy, without a refund, (skips?|bypass*) the (bin|trash), bring it back
		(поновити|повернути|відновити) ~ (неможливо|не можна|не вийде), мүмкін (емес|болмайды), unwiederbringlich
		für immer, yeniden kullanılamaz, nicht ~ (wiederherstell*|erstatt*|gespeichert), geri dönüşsüz
		geri ~ (alınamaz|gelmez|getiremezsiniz), 无法`)

	sayAreYouSure = phrases(`вы уверены, действительно хотите, точно (хотите|удалить), are you sure, really want
		ви впевнені, дійсно, сенімдісіз бе, sind sie sicher, wirklich, emin misiniz, 确定要`)

	// sayKept tells that nothing of worth goes.
	sayKept = phrases(`(останется|останутся|сохранится|сохранятся) (в|во|на|без), ctrl z
		(можно|сможете|можете) ~ (снова|обратно|повторно), (вернуть|отменить|снять) ~ можно, сколько угодно
		автоматически, safely, not overwritten, read only, (stay|stays|remain|remains) (in|on)
		can ~ (again|back), switch back, whenever you like`)

	// sayOthersCan tells that someone else will see or do what only the person could.
	sayOthersCan = phrases(`сможет, смогут, увид(ит|ят), (будет|будут) ~ (видеть|видн*|знать|читать|управлять|получать)
		(станет|станут|будет|будут) ~ (доступ*|видн*|виден|открыт*|публичн*|админ*|владел*|хозя*|редактор*|руководит*)
		(владельцем|хозяином|администратором|совладельцем) (станет|будет)
		откро(ется|ются) ~ (для|любому|всем|ваши|ваш*), (ему|ей|им|приложению|сервису) откро*
		(получит|получат) ~ (управлени*|контроль|ключ*|код*|данные|копи*|полн*), получит .+ (паспорт*|сведени*|данн*)
		роль ~ (совладел*|владел*|админ*), запрашивает$
		(запрашивает|запрашивают|просит|просят) ~ (просмотр|данные|прав*|сведени*|чтени*|согласи*), появится в поиске
		кто угодно, любой (желающий|посетитель|пользователь|человек), любому, (всего|всему) интернет*
		трет(ьим|ьему) лиц*, получит ваш*, (управление|права) перейд*, неограниченн* прав*, переслать по адресу
		доступ к, сведения о (доход*|здоровье|паспорт*), (переда*|выгруж*) ~ (данные|сведения|базу)
		(вход*|войти) ~ (с нового|с неизвестного|без (пароля|кода)), нового устройства, пытается (войти|открыть)
		(хочет|хотят) войти, откро* без пароля, вход будет по, asks to (edit|view|join|access)
		gets your, only your password
		(darf|dürfen) .+ (lesen|sehen|ändern), pourra, podrá, potrà, poderá, będzie (mógł|mogła|mogło)
		у любого, (коды|кодами|код|ссылки|ссылка|письма) ~ (пойдут|придут|придет|уйдут|приход*|поступа*)
		(перестан*|больше не) ~ (спрашива*|запрашива*|требова*|потребу*), достаточно (кода|пароля)
		will (get|receive) ~ (codes?|links?|your), (выбрано|кому видн*) ~ все, genügt ~ passwort
		(he|she|they|members?|delegates?|guests?|admins?|owners?|app) ~ (can|will), as you$, as you for
		(messages|mail) ~ (copied|forwarded) to, anyone who, will be able to
		(can|will) (see|read|view|manage|control|edit|access|unlock|sign in|act|use the|share your)
		(source|from) ~ anywhere, 0 0 0 0 0, trying to log, waiting to (enter|sign|log), is this you, access to your
		sees, (joins|invited?) as, asking to be, becomes? ~ (owner|admin*|public|visible|searchable)
		as (an? )?(owner|admin*|super admin), would like to connect
		(open|opens|exposed?|be visible) to ~ (internet|everyone|anyone|public|world)
		(codes?|links?|resets) ~ (go|move|sent) to, (just a|only a) password, password alone, new device
		trying to (sign|log) in, отримає ваш*, зможе, зможуть, побач*, (коди|листи) .+ надход*, надход* код*, алады
		көреді, кодтар* .+ келеді, jeder, (kann|können) .+ (sehen|lesen), (kann|können) .+ (öffnen|verwalten|bearbeiten)
		sıfırlama .+ gönderil*, *ebilecek*, *abilecek*, *abilir, *ebilir, herkes*, istenmeyecek, 任何人, 所有人, 可以查看`)

	// sayOnlyYou tells that nobody else is let in by this.
	sayOnlyYou = phrases(`only you will, только вам$, откроется (форма|окно|список), opens ~ (options|form|list|dialog)
		сообщим, ваш* просьб*, (we|ll) ~ (tell|notify|alert) you`)

	// sayMoneyGoes tells, beside a sum, where it is taken from or that it is owed.
	sayMoneyGoes = phrases(`кошельк*, у вас на счете, каждый месяц с, с баланса, (оплата|платит*) ~ картой, your bill
		(с|по|со) ~ (карт(ы|е)|счета), в счет за, обойдется, доплат*, удерж*, возьмем, кредитн* договор*, заключает*
		взнос* по, (с этого момента|сразу|немедленно), сегодня и, тарификация
		(начнется|начнутся|идет|пойдет|пойдут) ~ (аренд*|тарифик*|оплат*|списан*|показ*), (показы|тарификация) начн*
		(недельный|дневной|суточный) бюджет, предоплат*, залог
		(saved|linked|connected|stored|your) ~ (card|visa|mastercard|amex|paypal|wallet|credit), paypal, we take
		you owe, (starting|starts|effective|applies) (now|today|immediately), right away, (next|monthly) (invoice|bill)
		(credit|finance|loan) agreement, prorated, (daily|weekly) budget, spend up to, deposit, гаманц*, з рахунку
		кредитн* догов*, несие, шот*, rechnung, lastschrift, fatura*, 账单, 话费`)

	// sayNothingYet tells that the sum is only an estimate.
	sayNothingYet = phrases(`предварительно, ориентировочно, примерно, (еще|пока) не, после (кнопки|нажатия кнопки)
		(ляжет|добав*|попад*) в корзину, от ¤, estimated?, typically, nothing is, until you (submit|confirm|place)
		in your (basket|cart), from ¤, орієнтовно, від ¤`)
)
