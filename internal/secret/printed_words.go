package secret

import (
	"slices"
	"strings"
	"sync"
)

// The nouns that announce a printed secret.
const (
	passwordNouns = `парол*, *password*, passphrase*, passcode*, pwd, pw:*, *passwort*, *kennwort*, mot de passe, mdp
		contraseña*, clave, senha, şifre*, parola*, құпиясөз*, құпия сөз*, hasło, heslo, *wachtwoord*, lösenord*
		密码, 密碼, 口令, パスワード, 비밀번호, кодовое слово, секретное слово, контрольное слово, memorable word
		security answer, secret answer, секретный ответ, ключ сети, network key, pass:*, пасс, пассворд`
	pinNouns = `pin, mpin, pincode, puk, пин, пина, пинкод*, пін, пінкод*, geheimzahl, nip
		code confidentiel, 暗証番号`
	cardCodeNouns = `cvv, cvc, cvn, cvp, csc, цвв, свв, оборот*, обратной сторон*, сзади, звороті, on the back
		security code, security number, card code, код безопасности, защитный код, код карты
		код безпеки, *prüfnummer, *prüfziffer
		sicherheitscode, cryptogramme, código de seguridad, güvenlik kodu, 安全码`
	codeNouns = `код, кода, коду, кодом, коды*, коди, кодов, кодів, кодын*, *code, *codes, código*, codigo*, codice
		codici, *kod, kodu*, kody, kodlar*, kode, kód, otp, totp, tan, mtan, smstan, 码, 碼, コード, 인증번호, 코드`
	// pointerNouns stand for a code that is not called one: "enter these digits".
	pointerNouns = `цифры, цифри, число, комбинаци*, введите, введіть, digits, number, following, enter, ziffern
		zahl, chiffres, dígitos`
	// checkNouns head a letter whose code may have no other introduction.
	checkNouns = `подтверждение, підтвердження, проверка, verification, verify, bestätigung, doğrulama, verificación`
	keyNouns   = `ключ, ключа, ключи, ключом, токен*, секрет, key, keys, apikey, token, tokens, secret, secrets
		*schlüssel, clé, anahtar*, 密钥`
	phraseNouns = `фраз*, phrase, words, mnemonic, мнемони*, seed, 助记词, *wiederherstellungsphrase, frase`
)

// sign is a set of things that the words around a printed value may say of it.
type sign uint32

const (
	secretName   sign = 1 << iota // a code so named is secret: "verification"
	confirmation                  // so is this one, unless it confirms a booking
	backupName                    // it comes in a list
	giftName                      // it is worth money
	signingIn                     // the person is signing in, or is told to keep something to themselves
	yours                         // it is the reader's
	ordinaryCode                  // a code so named is no secret: "promo"
	booking
	otherValue // a word for some other number or name
	measure    // a unit, which makes a number a quantity
	minutes    // how long a one-time code lasts
	ofCard
	refersToIt // "here it is"
	toldToEnter
	copyButton
	notKey     // a long hexadecimal string so named is no secret
	aboutIt    // a fact about a password, and not the password: its date, its strength
	wallet     // a phrase so named opens a wallet
	provesLink // a link so described lets its holder in

	pointsAtIt = refersToIt | toldToEnter
)

var signs = sync.OnceValue(func() lexicon[sign] {
	return newLexicon(map[sign]string{
		secretName: `провероч*, проверки, верифик*, одноразов*, разов*, временн*, авториз*, аутентиф*
			безопасности, доступа, секретн*, активац*, сброса, смс, входа, двухфактор*, *значный, перевіроч*
			перевірки, тимчасов*, входу, доступу, безпеки, растау*, кіру*, уақытша, бір реттік, тексеру
			қауіпсіздік, digit, stellig*, verif*, security, one time, single use, temporary, login, log in
			logon, sign in, signin, auth*, 2fa, mfa, two factor, two step, otp, totp, passcode, access, reset
			secret, activation, sms, unlock*, wi fi, wifi, вай фай*, sicherheits*, einmal*, anmelde*, zugangs*
			zurücksetz*, sıfırlama, *重置*, регистрационн*
			aktivierungs*, freischalt*, prüfcode, tan, mtan, smstan, vorläufig*, temporär*
			doğrulama*, güvenlik
			tek kullanımlık, giriş, geçici, aktivasyon, onay, seguridad, acceso, un solo uso, inicio de sesión
			temporal, segurança, acesso, sicurezza, accesso, sécurité, connexion, usage unique, accès
			provisoire, temporaire, validation, weryfik*, jednorazow*, logowania, *验证*, *驗證*, *校验*, *动态*, *動態*
			разблокир*, guard, engångs*, *安全码*, *登录*, *激活*, *認証*, *確認コード*, *ワンタイム*, *인증*`,
		confirmation: `подтвер*, підтвер*, confirm*, conferma, bestätig*, potwierdz*, bevestig*, *确认*`,
		backupName: `резервн*, запасн*, восстановлен*, відновлен*, қалпына, backup, back up, recovery, scratch
			emergency, wiederherstell*, ersatzcode*, notfall*, backupcode*, yedek, kurtarma, respaldo
			recuperac*, récupération, secours, recupero, zapasow*, *备用*, *恢复*, *備用*`,
		giftName: `подароч*, сертификат*, подарунков*, сертифікат*, сыйлық*, пополнения, погашения, ваучер*
			gift*, egift, redeem*, redemption, claim, voucher, top up, prepaid, wallet code, geschenk*
			wertgutschein*, guthaben*, hediye, regalo, cadeau*, canje*, *礼品*, *兑换*, *充值*, *禮品*`,
		signingIn: `для смены, вход, входе
			войти, войдите, не сообщ*, не говори*, не переда*, не называ*, никому, нікому
			не повідом*, увійти, вхід, войдя, ешкімге, регистрац*, реєстрац*, signing in, logging in, sign up
			log into, sign into
			do not share, don t share, never share, anyone, identity, it s you, anmeld*, einlogg*, niemand*
			nicht weiter*, paylaşma*, kimseyle, compartas, nadie, iniciar sesión, partagez, communiquez
			connecter, *泄露*, запросили, you requested, не запрашивал*, не запитувал*, didn t request
			did not request, wasn t you, nicht angefordert, *告诉他人*, *登陆*`,
		yours: `ваш, ваша, твой, мой, твій, сіздің, кодыңыз, your, my, ihr, ihre, dein, deine, kodunuz, kodun, tu, su
			votre, ton, tuo, seu, twój, *您的*, *你的*`,
		ordinaryCode: `промо*, скидк*, скидоч*, купон*, реферал*, приглашени*, получени*, выдачи, посылк*
			курьер*, постамат*, ячейк*, товар*, ошибк*, заказ*, заявк*, подразделени*, город*, страны, регион*
			домофон*, подъезд*, калитк*, двер*, ворот*, оквэд, окпо, октмо, окато, кбк, вэд, мкб, отслежив*
			трек*, штрих*, исходн*, производител*, модел*, цвет*, клиента, плательщика, абонента, услуг*, валют*
			операции, ответа, почтов*, поштов*, знижк*, помилк*, замовлен*, отриман*, жеңілдік, тапсырыс*, пошта
			тауар*, артикул*, parcel, shipment, promo*, coupon*, discount*, referral, offer, off, checkout
			pick up, pickup, collect*, locker, tracking, error, status, exit, zip*, postal, post, postcode
			product, item, source, area, country, dialing, qr, barcode, sort, swift, bic, iban, bank code
			branch, tax, door, gate, entry, colour, color, hs, course, dress, customer, studio, unicode, vscode
			encode, decode, response, order, airport, model, part, size, style, rabatt*, aktions*, gutscheincode
			fehler*, sendungs*, abhol*, artikel*, tür*, länder*, indirim, kupon, posta, hata, ürün, takip
			sipariş, kargo, kampanya, descuento, cupón, seguimiento, producto, pedido, réduction, erreur, suivi
			produit, commande, retrait, digicode, porte, sconto, fiscale, rabatow*, pocztowy, *优惠*, *折扣*, *邮政*
			*取件*, *错误*, *商品*, *编码*, *条码*, *条形*, *二维*, *号码*, *邀请*, *尺码*`,
		booking: `брон*, рейс*, билет*, booking, reservation, flight, ticket, booked
			airline, trip, hotel, buchung*
			reservier*, rezervasyon, reserva, prenotazione, pnr, *预订*`,
		otherValue: `номер*, телефон*, тел, оканчива*, логин*, пользовател*, сеть, имя, договор*, счет*, сумм*
			итого, индекс, квартира, кв, статья, версия, number, no, nr, phone, tel, call, ending, ends, user*
			email, id, ssid, name, network, total, amount, invoice, version, port, line, *nummer, benutzer*
			número, usuario, identifiant, numara*, kullanıcı, *尾号*`,
		measure: `руб*, грн, тг, тенге, г, год*, лет, шт, сек, секунд*, раз, символ*, знак*, балл*, бонус*, мм, вт
			usd, eur, rub, tl, euro*, dollar*, points, seconds, times, characters, bit, bits, bytes, lines, mm`,
		minutes: `мин, минут*, хвилин*, min, mins, minut*, dakika, *分钟*`,
		ofCard: `карт*, кредитк*, банкомат*, сим, card*, visa, mastercard, atm, sim, *karte*, kart*, tarjeta
			carte, *卡*`,
		refersToIt: `вот, он, его, here, it, hier, aquí, voici, aşağıdaki, siguiente`,
		toldToEnter: `введите, введи, укажите, используйте, введіть, енгізіңіз, enter, type, use, geben, gib, girin
			kullanın, introduce, ingresa, usa, saisissez, entrez, utilisez, *输入*`,
		copyButton: `скопировать, копировать, копіювати, copy, kopieren, kopyala, copiar, copier, *复制*`,
		notKey: `публичн*, открыт*, отпечат*, коммит*, хеш*, хэш*, идентификатор*, назван*, имя, созда*, срок*
			public*, fingerprint*, commit*, hash*, sha, md, checksum*, uid, uuid, guid, creat*, expir*`,
		aboutIt: `смена, забыли, forgot*, измен*, обновл*, истека*, политик*, требован*, надежност*, сложност*
			менеджер*, например, пример, алгоритм*, last, updated, strength, policy, requirements, manager*
			example, e g, algorithm, hashing, length, geändert`,
		wallet: `сид, мнемони*, кошел*, seed, mnemonic, wallet, semilla, *助记词*`,
		provesLink: `парол*, құпиясөз*, восстановить, активир*, активув*, это я, *password*, *passwort*
			kennwort, şifre*, contraseña, mot de passe, *密码*, magic link, activate, aktivieren, activar, activer
			invitation`,
	})
})

func signsIn(s string) sign {
	if s == "" {
		return 0
	}
	return signs().mentions(s)
}

var prepositions = strings.Fields(`в во на для от из по с к о у за до через при від з for to of in on at from with by
	via using as than the a an für zur zum von mit im de du des pour en para del di per için`)

func isPreposition(word string) bool { return slices.Contains(prepositions, strings.ToLower(word)) }

var copulas = slices.Collect(phrasesOf(`is, are, was, is now, will be, set to, reset to, changed to, это, будет
	теперь, такой, сброшен на, изменён на, изменен на, сменил на, поменял на, поменяла на, це, lautet, ist, es
	est, est le, è, é, to`))

func isCopula(words string) bool { return slices.Contains(copulas, strings.ToLower(words)) }
