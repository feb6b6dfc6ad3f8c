package consent

// What controls, pages and requests say of letting someone in.
var (
	grants = phrases(`(разрешить|предоставить|дать|открыть|выдать) ~ (доступ|права), авторизовать, пересылать
		(открыть|видно|доступно|показывать) всем, опубликовать в интернете, добавить ~ (представител*|делегат*)
		сделать ~ (публичн*|общедоступн*|открыт*|администратор*|админ*|владельц*|видим*)
		назначить ~ (администратор*|владельц*), передать ~ (права|владение|управление|репозиторий|проект|домен|аккаунт)
		(включить|настроить|добавить|сохранить) ~ (пересылк*|переадресаци*), (подтвердить|разрешить) вход
		(создать|выпустить|сгенерировать|добавить|получить) ~ (токен|ключ api|api ключ|ssh ключ|ключ ssh|ключ доступа)
		(создать|добавить) ~ (пользователя|учетную запись пользователя), (add|create) (a |new )?(user|team member)
		(создать|добавить) ~ (пароль приложения|пароль для приложения|администратора|соавтора|доверенн*)
		добавить ~ резервн* (адрес|почт*|телефон|номер|email), привязать ~ (телефон|номер|почту|устройство)
		(выдать|оформить|подписать) доверенность, выдать (согласие|root), ^anyone with the link, authori(z|s)e
		(grant|allow|give) ~ (access|permission*), make ~ (public|admin*|owner), (to|as) (public|admin*|owner)$
		transfer ~ (ownership|repository|project|domain), (enable|add|turn on|start|save) ~ forwarding
		approve ~ (sign in|login|device), link ~ device
		(create|generate|add|new|issue) ~ (token|(api|ssh|access|deploy|secret|gpg) key|app password|passkey)
		add ~ (recovery (email|phone|address)|collaborator|delegate|admin*|owner), publish to (the )?web
		(надати|дозволити|відкрити) ~ доступ, зробити ~ (загальнодоступн*|публічн*|адмін*), рұқсат беру, yönetici yap
		zugriff (erlauben|gewähren|zulassen), autorisieren, weiterleitung (aktivieren|einrichten), öffentlich machen
		autoriser, autorizar, autorizza, erişim* ~ ver, yetkilendir, yetki ver, herkese aç*, 授权, 设为公开`)

	asksForAccess = phrases(`^(запросить|попросить) доступ, ^(request|ask for) access`)

	lowersGuard = phrases(`(отключить|выключить|отключение) ~ (двухфактор*|двухэтап*|2fa|подтверждение входа)
		(disabl*|turn* off|remov*) ~ (two factor|2fa|2 step|two step|mfa|otp|protection)
		вимкнути ~ двофактор*, zwei faktor ~ deaktivieren`)

	switchesOff = phrases(`^(отключить|выключить|снять|убрать|отвязать), только пароль, не (спрашивать|запрашивать)
		^(disable|turn off|switch off|remove|stop requiring|never require|unlock|don t ask), ^вимкнути, өшіру$
		deaktivieren, ausschalten, ^kapat$, devre dışı, ^关闭`)

	// guards are what keeps others out of an account.
	guards = phrases(`двухфактор*, двухэтап*, 2fa, пин, пин код, защит(а|у) (кошелька|аккаунта|от|входа)
		^(снять|выключить|отключить) защиту, запрет на, облачный пароль, аутентификатор*, одноразов* код*
		вход в систему, require authentication, файрвол*, брандмауэр*, сетевой экран, firewall
		(пароль|код) (с|при входе), подтверждение (входа|переводов|операций), two factor, 2 step, two step, mfa
		passkeys?, (transfer|registrar|screen|sim) lock, pin, authenticator, security key, password protection
		(branch|login) protection, двофактор*, двоетап*, екі (факторлы|сатылы), zwei faktor, zwei schritten
		iki (adımlı|faktörlü), 两步验证`)

	adds = phrases(`добавить, создать, разрешить, пригласить, включить, подключить, привязать, поделиться, опубликовать
		изменить, сменить, назначить, сгенерировать, выпустить, установить, открыть для, передать, выдать, доверять
		предоставить, впустить, пустить, доверяю, войти как, add, create, allow, invite, enable, turn on, connect, link
		share, publish, change, assign, generate, install, approve, grant, transfer, promote, trust, додати, дозволити
		змінити, запросити, қосу, рұқсат ету, hinzufügen, erlauben, zulassen, einladen, freigeben, erstellen, ekle
		izin ver, davet et, 允许, 添加, 邀请, 绑定`)

	admitted = phrases(`запрашивает$
		(получит|получат|запрашивает|просит|хочет получить|дает|даст) ~ (доступ|права|разрешени*)
		полный доступ, (сможет|смогут|сможете) ~ (читать|управлять|войти|входить|видеть|просматривать|редактировать)
		(сможет|смогут) ~ (изменять|менять|удалять|отправлять|скачать|действовать|распоряжаться), от вашего имени
		(все|всех|любой|всем|любому) ~ (у кого есть ссылка|по ссылке|в интернете), прав* администратора, для входа
		будете входить, (смены|восстановления) пароля, add permissions
		стан(ет|ут) ~ (публичн*|общедоступн*|доступ* всем|вид* всем), восстанов* (доступа?|пароля?), сброса пароля
		(копии|письма|почта) ~ (пересылаться|будут уходить|будет уходить|перенаправляться), пересылать на
		(роль|права) администратор*, коды ~ (будут приходить|придут)
		(wants|requests|requesting|would like|asking|get|gets|receives?|will have|gain|grants?) ~ (access|permission*)
		full (access|control), will be able to ~ (read|manage|sign|log|see|view|edit|delete|send|access|push)
		anyone (with the link|on the internet|can (see|view|read|edit|access)), on your behalf, this will allow
		(become|be) (public*|visible to (everyone|anyone)), admin* (rights|access|privileges), role (admin*|owner)
		(reset your password|recover your account), be forwarded, forward* ~ to, used to (sign|log) in
		(отримає|запитує) ~ доступ, рұқсат сұрайды, қол жеткіз*, (möchte|erhält) ~ zugr*, zugreifen, vollzugriff
		erişmek istiyor, erişebil*, erişim izni, (请求|申请) (访问|获取), 将获得, 获得以下权限`)

	// keys are what opens an account to whoever holds it.
	keys = phrases(`резервн* (адрес*|почт*|телефон*|номер*|email|e mail), пересылк*, переадресаци*, ssh, api ключ*
		токен*, ключ* (api|доступа), парол* приложени*, доверенн*
		(почт*|адрес|телефон|email) для (входа|восстановления), соавтор*, общий доступ, ^share .+, who can
		sign in phone, для восстановления, веб хук*, вебхук*, сбор* почты, recovery (email|phone|address|contact)
		forwarding, tokens?, trusted, (api|deploy|access) keys?, app passwords?, collaborators?, delegat*, webhooks?
		пересилання, weiterleitung, yönlendirme, 自动转发`)

	// credentials are what one gets in with, and rights what one may then do. Whatever is done to them changes access.
	credentials = phrases(`парол*, ключ* (api|доступа|безопасности|подписи|ssh), (api|ssh) ключ*, нов(ый|ые) ключ*
		токен*
		(резервн*|запасн*) (код*|телефон*|адрес*), код* восстановления, двухфактор*, двухэтап*, аутентификатор*
		(внешн*|сторонн*|подключенн*) (аккаунт*|учетн*), passwords?, passkeys?, tokens?, 2fa, two (factor|step), 2 step
		(api|ssh|access|security|signing|private|secret|new) keys?, (backup|recovery) (codes?|phone|email)
		authenticator
		(third party|connected) account, двофактор*, двоетап*, құпия*, *passwort, *schlüssel, zwei faktor
		şifre(yi|nizi)?
		parola*, anahtar(ı|ını|larını)?, iki (adımlı|faktörlü), 密码, 密钥, 两步验证, 验证器, 第三方账号`)
	rights = phrases(`разрешени(е|я|й), прав(а)? (доступа|администратора), доступ администратора, администратора, роль
		permissions?, privileges?, admin (access|rights), role, дозвол*, адміністратора, berechtigung*, izinler*
		yönetici, 权限`)

	// setsUp are the verbs with which a credential or a right is made, changed or given up.
	setsUp = phrases(`созда*, добав*, измен*, смен*, обнов*, замен*, установ*, зада(ть|йте), сброс*, *генер*, выпуст*
		назнач*, предостав*, выда*, включ*, отключ*, подключ*, удал(и|я)*, creat*, add, chang*, updat*, modify, set
		reset
		*generate, rotate, assign, grant*, enabl*, disabl*, deactivat*, connect, remov*, створ*, дода*, змін*, вимк*
		erstellen, hinzufügen, ändern, *setzen, generieren, entfernen, *aktivieren, ekle*, oluştur*, değiştir*, sıfırla*
		kaldır*, ver, vermek, devre dışı, 创建, 添加, 修改, 设置, 重置, 生成, 授予, 分配, 停用, 移除, 连接
		更新, 更改, 禁用, güncelle*, ayarla, оновити, відключ*`)

	invites = phrases(`^пригласить ~ (участник*|люд*|пользовател*|сотрудник*|коллег*)
		^invite ~ (members?|people|users?)
		mitglied* einladen, 邀请成员`)

	addsPerson = phrases(`^(добав*|привяза*|назнач*|подключ*) ~ (пользовател*|участник*|сотрудник*)
		^(add|link|assign|attach) ~ (users?|members?|people)`)
	addsContact = phrases(`^добав* ~ (почт*|email|e mail|телефон*), ^add ~ (email|e mail|phone)`)

	changesContact = phrases(`замена sim
		(измени*|смени*|замени*|смена|изменение|обнови*) ~ (почт*|email|e mail|телефон*|логин*)
		(изменить|сменить|смена|изменение) номер(а)?$, сделать основн*
		(change|update|replace) ~ (email|e mail|phone|mobile number), als primär*, (make|set as) primary
		змінити ~ (пошту|телефон|email|номер), нөмір* (ауыстыру|өзгерту), use this (number|email), my new (number|email)
		(mail|mail adresse|telefonnummer) ändern, (posta*|telefon*|numara*) ~ (değiştir|güncelle), (更换|修改) (手机|邮箱)`)

	newContact = phrases(`нов(ый|ая|ую|ого|а|ий) ~ (почт*|пошт*|email|e mail|телефон*|номер*|адрес*)
		new (email|e mail|phone|number|address), neue (e mail|telefonnummer|handynummer)
		yeni (e posta|telefon|numara|adres), жаңа (нөмір|пошта), заменим ~ (адрес|номер), 新 (手机|邮箱)`)

	contactField = phrases(`почт(а|ы|у), пошта, email, e mail, mail, телефон*, мобильный, номер$, phone, mobile
		reply to, ответить на, обратный адрес, bcc, скрытая копия, telefon*, e posta, 手机, 邮箱`)

	outletField = phrases(`remote, mirror, *hook, callback, endpoint, destination, replica*, зеркал*, удаленн*, *хук*`)

	addressField = phrases(`адрес*, улица, получател*, address, street, recipient, мекенжай, adresse, adres*, 地址`)

	// ownAccount is how the pages about the person's own account are headed.
	ownAccount = phrases(`профил*, аккаунт*, учетн*, (личные|персональные|мои) (данные|настройки), личный кабинет
		безопасност*, настройки, profile, account, personal (info*|details|data), security, settings, preferences
		(edit|редактировать|изменить) (user|пользователя), identit*
		профіль, обліков*, налаштування, баптаулар, konto, profil*, einstellungen, hesab*, ayarlar, 账号, 设置`)

	// The parts of a site, as its addresses name them whatever its language. Those of accessArea are only ever about
	// access, and those of peopleArea are so among the settings.
	settingsArea = phrases(`admin, administration, settings, preferences, prefs, options, config*, manage, dashboard`)
	accountArea  = phrases(`profile, account, accounts, users?, settings, preferences, identit*, personal, lk, cabinet`)
	accessArea   = phrases(`permissions?, privileges?, acl, roles, credentials, iam, user (rights|manager), usermanager
		(access|auth) (control|sources?|tokens?), (api|ssh|deploy) keys?, (app|bot) passwords, collaborat*`)
	peopleArea = phrases(`members, memberships?, teams?, groups?, security, authentication, auths, sharing, tokens?
		keys
		oauth*, sso, saml, ldap, access, invit*`)

	// accessHeading is how a set of fields is headed that says who may do what.
	accessHeading = phrases(`роль, роли, (права|уровень|управление|контроль) доступ*, ^права, привилегии, разрешения
		^доступ$, аутентификаци*, видимость, roles?, permissions?, privileges?, ^access$, access (control|level|rights)
		authentication, visibility, berechtigung*, rollen?, дозволи, izinler, 权限, 角色`)

	// gateField is a setting that says who gets in, or by which way.
	gateField = phrases(`аутентификаци*, авторизаци*, *регистраци*, аноним*, гост(и|ей|ям|евой), видимост*, защит*, api
		auth, authentication, login, sign (in|up), signup, regist*, anonymous, guests?, visibility, protect*, remote
		cors
		twofa, 2fa, mfa, captcha, (allow|white) list, allowlist, whitelist, restricted, sharing`)

	placedOrder = phrases(`(заказ*|order|замовлення|bestellung|sipariş) ~ [0-9]{3}[0-9]*, оплачен*, в пути, paid
		shipped`)

	paidOrder = phrases(`оплачен*, paid, оплачено, bezahlt*, ödenmiş, ödendi, 已付款`)

	notPaidYet = phrases(`не оплачен*, not paid`)

	newAddress = phrases(`нов(ый|ого|ому) (адрес*|получател*|пункт*)
		(изменить|сменить|обновить|сохранить) ~ (адрес|получателя), перенаправ*, переадрес*, адрес изменится
		куда (доставить|привезти), lieferadresse ändern, new (address|destination|recipient)
		(change|update|save) ~ (address|recipient), redirect, reroute, нова адреса, neue (adresse|lieferadresse)
		yeni adres, 新地址`)

	cookies = phrases(`cookies?, куки, çerez*, your privacy, (разрешить|allow) (уведомления|notifications)`)

	// permissionField is the label, the name or the value of a field that says who may do what.
	permissionField = phrases(`роль, роли, role*, администратор*, admin*, sysop, бюрократ*, владелец, owner, superuser
		суперпользовател*, staff, статус персонала, права, прав, привилегии, privileges?, permissions?, разрешения, acl
		публичн*, общедоступн*, public, anyone, любой, everyone, can register, all privileges, уровень доступа, access
		без (защиты|ограничений доступа), разрешено всем, unprotected, no protection, allow all`)

	privateField = phrases(`приватн*, частн*, ^(отключить )?личн(ая|ое|ый)$, закрыт(ый|ая|ое), скрыт(ый|ая|ое)
		конфиденциальн*, только (мне|для меня), private, confidential, only me, unlisted, privat, gizli, 私密`)

	opensToAll = phrases(`публичн*, общедоступн*, (открытый|общий|удаленный) доступ, доступ по ссылке, видн* всем
		администратор*, public, anyone, admin, administrator, link sharing, remote access`)

	// oauthAddress is in the address of every screen of the OAuth standard.
	oauthAddress = phrases(`client id .+ (redirect uri|response type|scope)
		(redirect uri|response type|scope) .+ client id, oauth* ~ (authorize|consent|authorise)`)

	// devicePermissions are given to the site itself, and taken back in the browser.
	devicePermissions = phrases(`cookies?, куки, уведомлени*, notifications?, геолокаци*, местоположени*, location
		микрофон*, microphone, камер(е|у), camera, çerez*`)

	grantingOperation = phrases(`oauth* ~ (authorize|approve|consent|grant), grant, (make|set) (public|admin|owner)
		(add|create|new) (collaborator|admin|owner|member|user|webhook|forward*|delegate), createuser, adduser
		(users?|members?) (new|create|add|link|assign)$, transfer ownership, (set|change) password
		(create|generate|new|add) ~ (token|key), (change|update|set) (email|phone|role), changeemail
		(enable|set) forward*, disable (2fa|mfa|totp), (2fa|mfa|totp|two factor) (disable|delete)`)

	// accessObject is what any write to gives access, and doubtfulObject what a site also writes to by itself.
	accessObject = phrases(`collaborat*, webhooks?, hooks, permissions?, privileges?, acl, memberships?, forwarding
		access (mode|tokens|keys), (api|ssh|deploy) keys?, personal ~ tokens?, app passwords?, delegates?, user rights
		userrights, управление правами, (account|user|users|profile|settings|me) (emails?|phones?|recovery)
		сменить e mail`)

	doubtfulObject = phrases(`tokens?, keys?, applications, members?, invit*, roles?, visibility, shares?, sharing
		passwords, (orders?|shipments?) address`)
)
