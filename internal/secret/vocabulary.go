package secret

import "sync"

var terms = sync.OnceValue(func() lexicon[meaning] { return newLexicon(vocabulary()) })

// vocabulary lists phrases by what they mean, Russian and English first. Case, accents and punctuation do not count.
// A phrase matches whole words, except at an end with a star. Of those that start at one place the longest wins.
func vocabulary() map[meaning]string {
	return map[meaning]string{
		password: `*парол*, *passw*, *passphrase*, pass phrase, *passcode*, pass word, pass, *pwd*, pw, psw*, pswd
			pword, psword, userpass, newpass, oldpass, repass, loginpass, confirmpass, txtpass, upass, userpw, loginpw
			parol, parola, parole d ordine, *kennwort*, mot de passe, mots de passe, motdepasse, mdp, *contraseña*
			contrasenya, clave, senha, palavra passe, *wachtwoord*, hasło, hasła, haslo, heslo, hesla, geslo, lozink*
			*jelszó*, *lösenord*, *passord*, *adgangskode*, *kodeord*, *salasan*, lykilorð, parool*, slaptažod*, şifre*
			лозинк*, құпия сөз*, құпиясөз*, κωδικός πρόσβασης, συνθηματικό, kata sandi, sandi, kata laluan, mật khẩu
			*密码*, *密碼*, *パスワード*, *비밀번호*, *รหัสผ่าน*, पासवर्ड, كلمة المرور, كلمة السر, رمز عبور, کلمه عبور, كلمة مرور
			পাসওয়ার্ড, პაროლი, գաղտնաբառ*, şifrə*, گذرواژه, *סיסמ*`,
		pin: `пин, пинкод*, пин код*, pin код*, пін, pin, pincode, pin code, pin number, mpin, puk, *geheimzahl*
			code secret, code confidentiel, codice segreto, *暗証番号*`,
		oneTime: `код из смс, код из sms, код из сообщения, код из письма, код из приложения, смс код*, sms код*
			код подтверждения, кода подтверждения, код проверки, проверочный код, код верификации, код авторизации
			код аутентификации, код доступа, код входа, цифры номера входящего*, цифры входящего*, цифры номера звон*
			код для входа, код активации, код восстановления, коды восстановления, резервный код, резервные коды
			секретный код, одноразов*, код підтвердження, значный код, растау коды
			otp, otpcode, otpinput, smsotp, totp*, 2fa, mfa, tfa, two factor, twofactor*, one time code, one time pass*
			onetimecode, digit code, sms code, smscode, verification code, verificationcode, verify code, verifycode
			confirmation code, confirm code, auth code, authcode, authentication code, authorization code
			authenticator*, access code, login code, sign in code, reset code, recovery code*, backup code*, secret code
			activation code, email code, emailcode, bestätigungscode, verifizierungscode, einmalcode, einmalkennwort
			zugangscode, anmeldecode, stelligen code, tan, mtan, smstan, code de vérification, code de confirmation
			code de validation, code d accès, code à usage unique, code sms, code reçu, código de verificación
			código de confirmación, código de acceso, código de un solo uso, código sms, código de verificação
			código de confirmação, código de acesso, codice di verifica, codice di conferma, codice di accesso
			codice monouso, codice sms, verificatiecode, bevestigingscode, toegangscode, eenmalige code
			kod weryfikacyjny, kod sms, kod z sms*, kod jednorazowy, kod potwierdz*, kod dostępu, ověřovací kód
			overovací kód, ellenőrző kód, cod de verificare, engångskod, verifieringskod, engangskode, bekræftelseskode
			vahvistuskoodi, doğrulama kodu, onay kodu, kode verifikasi, mã xác*
			*验证码*, *驗證碼*, *認証コード*, *確認コード*, *인증번호*, رمز التحقق`,
		key: `токен, токена, api ключ*, ключ api, ключ доступа, секретный ключ, закрытый ключ, приватный ключ
			ключ восстановления, ключ безопасности, ключ шифрования, ключ сети, секрет, секретная фраза, сид фраз*
			seed фраз*, мнемоническ*, фраза восстановления, фразу восстановления, кодовое слово, кодовая фраза
			секретное слово, контрольное слово, ответ на секретный*, ответ на контрольный*, секретный ответ
			контрольный ответ, девичья фамилия матери
			*token, secret, api key, *apikey*, access key, secret key, private key, recovery key, security key
			encryption key, signing key, network key, auth key, license key, shared key, psk, clientsecret, seed phrase
			seed words, recovery phrase, recovery words, backup phrase, mnemonic*, memorable word*
			memorable information, security answer*, secret answer, answer to security*, answer to your security*
			answer to the security*, securityanswer*, secretanswer*, challenge answer, mother s maiden name
			mothers maiden name, api schlüssel, geheimer schlüssel, privater schlüssel, wiederherstellungsphrase
			wiederherstellungsschlüssel, sicherheitsantwort, clé api, clé d api, clé secrète, clé privée, jeton
			phrase de récupération, phrase secrète, réponse secrète, frase de recuperación, frase semilla
			respuesta secreta, respuesta de seguridad, chave de api, chave secreta, chave privada, frase de recuperação
			resposta secreta, chiave api, chiave segreta, chiave privata, frase di recupero, risposta segreta
			api sleutel, herstelzin, klucz api, klucz prywatny, *密钥*, *助记词*`,
		cardNumber: `номер карты, номер банковской карты, номер кредитной карты, номер вашей карты, номер карточки
			номер картки, карта нөмірі, card number, card no, card num, card nr, *cardnum*, cardno, credit card
			debit card, creditcard, cc number, cc num, cc no, ccnum*, ccno, pan, card pan, *kartennummer*, *kartennr*
			numéro de carte, numéro de la carte, numéro de votre carte, n de carte, número de tarjeta
			número de la tarjeta, número do cartão, número de cartão, numero carta, numero della carta, numero di carta
			*kaartnummer*, numer karty, číslo karty, číslo platební karty, *kártyaszám*, număr card, numărul cardului
			*kortnummer*, kortin numero, kart numarası, αριθμός κάρτας, nomor kartu, số thẻ, *卡号*, *卡號*, *カード番号*, *카드번호*
			카드 번호, رقم البطاقة`,
		cardDetail: `код безопасности, защитный код, код карты, код с оборота, код на обороте, цифры на обороте
			цифры с оборота, срок действия карты, срок карты, мм гг, мм гггг, мм рр, код безпеки
			*cvv*, *cvc*, csc, cvn, ccv, cvd, cv2, security code, *securitycode*, sec code, card code, cardcode
			card verification*, card security*, card identification*, digits on the back, digits on back, card exp*
			cardexp*, cc exp*, ccexp*, cc month, cc year, card month, card year, mm yy, mm aa, mm jj, mm rr, mmyy
			*prüfnummer*, *prüfziffer*, kartenprüf*, sicherheitscode, cryptogramme*, code de sécurité
			código de seguridad, código de segurança, codice di sicurezza, beveiligingscode, kod bezpieczeństwa
			kod zabezpieczający, bezpečnostní kód, säkerhetskod, sikkerhedskode, sikkerhetskode, turvakoodi
			güvenlik kodu, *安全码*, *セキュリティコード*`,

		account: `логин*, имя пользователя, почт*, телефон*, мобильн*, електронн*, пошт*, *username*, user name, user id
			userid, login id, loginid, login name, account name, account id, nickname, *email*, e mail, mail, *phone*
			mobile, tel, *benutzername*, *telefon*, identifiant, courriel, nom d utilisateur, correo, teléfono
			nombre de usuario, celular, nome utente, gebruikersnaam, nazwa użytkownika, код клиента, код пользователя
			client code, customer code, user code, codice utente, codice cliente, code client, *用户名*, *账号*, *帳號*, *邮箱*
			*手机号*, *メールアドレス*, *아이디*, *이메일*`,
		address: `индекс*, почтовый индекс, почтовый код, адрес*, город*, улиц*, регион*, *address*, addr, street*, city
			town, zip*, zip code, postal*, postal code, post code, *postcode*, country, state, province, plz
			postleitzahl, straße, strasse, stadt, ort, *adresse*, ville, code postal, código postal, dirección, ciudad
			cep, endereço, cidade, cap, indirizzo, città, kod pocztowy, miasto, ulica, *邮编*, *郵便番号*`,
		harmless: `имя, фамилия, отчество, фио, владел*, держател*, поиск*, найти, промо*, купон*, скидк*, коммент*
			сообщение, отзыв*, пассажир*, сумма, количество, рождения, паспорт*, инн, снилс, название, номер заказа
			код города, код страны, код товара, код оператора, чч мм, hh mm aa, h mm aa, hh mm a, время, метки, теги
			tag, tags, телефонный код, дд мм гг*, дата начала, дата окончания работы, код подразделения, код с картинки
			код на картинке, капч*, штрих код, номер карты лояльности, номер карты клиента, номер карты постоянного*
			номер карты тройка, карта лояльности, бонусн*, лояльности, медицинск*
			транспортн*, социальн*, клубн*, сим карт*, дисконтн*
			first name, last name, full name, firstname, lastname, fullname, surname, given name, family name
			middle name, your name, name on, *holder*, owner, card name, cc name, ccname, company, search*, promo*
			coupon*, voucher*, discount*, referral*, comment*, message, passenger*, passport*, amount, quantity, birth*
			dob, order number, area code, country code, dial code, dialing code, dd mm yy*, mm dd yy*, tt mm jj*
			jj mm aa*, dd mm aa*, gg mm aa*, dd mm rr*, start date, product code, gift message, *captcha*, boarding pass
			season pass, day pass, bus pass, pass type, loyalty*, membership*, sim card*, rewards, kundenkarte*
			fidélité, identité, library card*, id card*, identity card*, card type, secret santa, booking*, vorname
			nachname, *inhaber*, gutschein*, rabatt*, suche*, geburt*, prénom, nom, titulaire, recherche*, naissance
			nombre, apellido*, titular*, buscar, cupón, descuento, nacimiento, palabra clave, palabras clave, nome
			cognome, sobrenome, cupom, sconto, codice fiscale, voornaam, achternaam, korting*, imię, nazwisko`,
		aside: `подсказка, hint, name, names, description, length, limit, count, symbol, lifetime, url, uri, endpoint`,

		code:        `код, кода, коды, кодом, code, codes, código, codice, kod, kode, kodu, cod, koodi, κωδικός`,
		digit:       `цифр*, digit*, ziffer*, chiffre*, dígito*, cifr*`,
		ordinalWord: `слово, word, wort, mot, palabra, palavra, woord, słowo`,
		question: `секретный вопрос, контрольный вопрос, security question*, secret question*, challenge question*
			sicherheitsfrage*, question secrète, question de sécurité, pregunta secreta, pregunta de seguridad
			pergunta secreta, domanda segreta`,
		answer: `ответ, answer*, antwort, réponse, respuesta, resposta, risposta, antwoord, odpowiedź`,
		user:   `пользователь, login, user, usr, usuario, benutzer, utente, utilisateur`,
		expiry: `срок*, действует до, действительна до, термін дії, exp, *expir*, expdate, expmonth, expyear, valid thru
			valid through, valid until, valid to, good thru, mm yyyy, gültig*, ablauf*, validité, *vencimiento*
			caducidad, validade, scadenza, vervaldatum, geldig*, ważności, ważna do, platnost*, lejárat*, giltig*
			udløb*, utløp*, voimassa*, son kullanma, *有效期*, *有効期限*, *유효기간*`,
		datePart: `месяц, год, мм, гг, гггг, month, year, mm, yy, yyyy, monat, jahr, mois, année, mes, año, mese, anno
			maand, jaar, miesiąc, rok`,
		number: `номер, номера, number, num, nr, nummer, numéro, numer, numara*, нөмірі, číslo`,
		card: `карта, карты, карте, картой, карточки, картка, картки, card, cc, karte, kreditkarte, carte, cb, tarjeta
			cartão, carta, kaart, karta, karty, kort, kart`,
		payment: `оплат*, платеж*, payment*, pay, zahlung*, paiement, pago, pagamento, betaling, płatnoś*`,
		proof: `смс, пуш, звонк*, уведомлен*, push, отправили, отправлен*, пришел, придет, присла*, выслан*, подтверд*
			подтвержд*, двухфактор*, двухэтап*, письм*, sms, sent, texted, verif*, two step, 2 step, authenticat*
			gesendet, geschickt, bestätig*, envoyé*, reçu, enviado, enviamos, inviato, verstuurd, gestuurd, wysła*`,
		signIn: `вход, войти, войдите, авторизац*, *login*, log in, *logon*, log on, *signin*, sign in, auth, anmeld*
			connexion, iniciar sesión, entrar, accedi, inloggen, logowanie, zaloguj*`,
		repeat: `повтор*, еще раз, подтверждение, confirm*, repeat*, retype, re type, re enter, reenter, again
			wiederhol*, repetir, repita, ripeti, conferma, herhaal, bevestig*, powtórz`,
		recovery: `забыли пароль, восстановление пароля, восстановления пароля, восстановить пароль, сброс пароля
			сброса пароля, сбросить пароль, без пароля, forgot password, forgot your password, forgotten password
			forgotten your password, forgotpassword, lost password, lostpassword, password recovery, recover password
			recover your password, reset your password, password reset link, passwordless, passwort vergessen
			mot de passe oublié`,
		neutral: `placeholder*`,
	}
}
