package secret

import (
	"slices"
	"strings"
	"testing"
)

func boxes(like Field, values ...string) []Field {
	fields := make([]Field, len(values))
	for i, value := range values {
		fields[i] = like
		fields[i].Group, fields[i].Value = 1, value
	}
	return fields
}

func expectEach(t *testing.T, want bool, fields ...Field) {
	t.Helper()
	for _, f := range fields {
		if got := new(Vault).Learn([]Field{f})[0]; got != want {
			t.Errorf("secret is %v for %+v", got, f)
		}
	}
}

func labelled(list string) (fields []Field) {
	for label := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ';' || r == '\n' }) {
		fields = append(fields, Field{Type: "text", Label: strings.TrimSpace(label)})
	}
	return fields
}

func named(list string) (fields []Field) {
	for name := range strings.FieldsSeq(list) {
		fields = append(fields, Field{Type: "text", Name: name})
	}
	return fields
}

func TestSecretLabels(t *testing.T) {
	expectEach(t, true, labelled(`Пароль; Повторите пароль; Пароль от почты; Номер карты; CVC/CVV; ПИН-код; Код из СМС
		Код, отправленный на телефон; Введите код из письма; Кодовое слово; Ответ на секретный вопрос; Сид-фраза
		API-ключ; Номер вашей зарплатной карты; № карты; Код на обратной стороне карты
		Срок действия карты; ММ/ГГ; Код для сброса пароля; Последние 4 цифры номера входящего звонка
		Код из пуш-уведомления
		Wi-Fi password; Email password; PassWord; Your new API key; Refresh token; Recovery phrase; Security answer
		Enter the 6-digit code; Enter the code we sent to your email; Password reset code; Phone verification code
		Card #; Passwort bestätigen; Kreditkartennummer; Bestätigungscode; Mot de passe oublié ? Nouveau mot de passe
		Cryptogramme visuel; CONTRASEÑA; Código de verificación; Senha; Numero della carta; Hasło; Wachtwoord; Şifre
		Lösenord; Κωδικός πρόσβασης; 请输入密码; パスワード; 비밀번호; كلمة المرور; Mật khẩu`)...)
	expectEach(t, true, named(`user[password] txtPwd j_password loginPass new_pass2 ccNumber card_cvv otpCode smsCode
		client_secret APIKey email_password login-form.password`)...)
}

func TestOrdinaryLabels(t *testing.T) {
	expectEach(t, false, labelled(`Промокод; Индекс; Код города; Поиск по карте; Номер заказа; Имя на карте
		Код с картинки; Для восстановления пароля введите почту; Телефон для кода подтверждения; Подсказка к паролю
		Срок действия паспорта; ДД.ММ.ГГГГ; Номер медицинской карты; Отправитель
		Номер карты лояльности; Секретный вопрос; Код товара; Код ОКВЭД; Пингвин; Название токена; Срок аренды
		Ключевые слова
		Passenger name; Gift message; Zip code; Passport number; Compass; Shipping; Boarding pass; Name on credit card
		Forgot your password? Enter your email; Password hint; Token name; Max tokens; Secret Santa; Source code; Month
		Postleitzahl; Gutscheincode; Code postal; Palabra clave; Codice fiscale; Parole chiave; Karteninhaber`)...)
	expectEach(t, false, named(`passenger promo_code password_reset_email passwordForm.username creditCard.firstName
		otpravitel spinner mapping footprint bypass card_holder`)...)
}

func TestGeneratedNamesSayNothing(t *testing.T) {
	expectEach(t, false, named(`f_b5aec1b8-2fa5-4326-db5c-e431c1563bff input-f_8712c2e4-4253-2fa3-831e-7d9d86dabd8f_0
		field-9ff2fa4a 2fa176d4c1563bffb5aec1b8`)...)
	expectEach(t, true, named(`2fa added2fa code_2fa_123456 pwd_9ff1fa4a otp_b5aec1b8-1fa5-4326-db5c-e431c1563bff`)...)
}

func TestMarkup(t *testing.T) {
	expectEach(t, true,
		Field{Type: "password", Label: "Email"},
		Field{Label: "Current", Autocomplete: "current-password"},
		Field{Type: "select", Label: "Month", Autocomplete: "billing cc-exp-month"},
		Field{Label: "Новый", Autocomplete: "new-password"},
		Field{Label: "Слово", Masked: true},
		Field{Label: "Слово", WasPassword: true},
		Field{Nearby: "Пароль:"},
		Field{Label: "Код", Nearby: "Мы отправили его в СМС"},
		Field{Label: "Заметка", Value: "4111 1111 1111 1111"},
		Field{ReadOnly: true, Value: "demo_" + random24},
		Field{Type: "textarea", Value: phrase},
	)
	expectEach(t, false,
		Field{Type: "search", Value: random36},
		Field{Type: "checkbox", Label: "Запомнить пароль"},
		Field{Label: "Email", ID: "reset-password", Section: "Reset password"},
		Field{Label: "Логин", Nearby: "Восстановление пароля", Class: "password-form__input"},
		Field{Label: "Порода", Autocomplete: "new-password", Suggests: true},
		Field{Type: "search", Autocomplete: "new-password"},
		Field{Label: "Город", Autocomplete: "new-password"},
		Field{Label: "PIN code", Autocomplete: "postal-code"},
		Field{Label: "Номер заказа", Value: "7731094655120048"},
		Field{Type: "textarea", Value: "please leave the parcel with our kind porter near the front door"},
		Field{Type: "select", Label: "Password strength"},
	)
}

func TestPlaces(t *testing.T) {
	for name, c := range map[string]struct {
		fields []Field
		want   []bool
	}{
		"expiry and code beside a card": {
			[]Field{
				{Label: "Номер карты"}, {Type: "select", Name: "month"},
				{Type: "select", Name: "year"}, {MaxLength: 3}, {Label: "Город"},
			},
			[]bool{true, true, true, true, false},
		},
		"a page that switches autofill off": {
			[]Field{{Label: "Кличка", Autocomplete: "new-password"}, {Label: "Город", Autocomplete: "new-password"}},
			[]bool{false, false},
		},
		"a date in another form": {
			[]Field{{Label: "Номер карты", Form: 1}, {Type: "select", Label: "Месяц", Form: 2}},
			[]bool{true, false},
		},
		"a repeated password":  {labelled("Пароль; Ещё раз; О себе"), []bool{true, true, false}},
		"a code in boxes":      {boxes(Field{MaxLength: 1}, "", "", "", ""), []bool{true, true, true, true}},
		"a card in boxes":      {boxes(Field{}, "4111", "1111", "1111", "1111"), []bool{true, true, true, true}},
		"a telephone in boxes": {boxes(Field{Nearby: "Телефон"}, "495", "123", "4567"), []bool{false, false, false}},
		"a postcode in boxes": {
			boxes(Field{Nearby: "Индекс", MaxLength: 1}, "", "", "", ""), []bool{false, false, false, false},
		},
		"like inputs, not boxes": {
			[]Field{{Group: 1, Label: "Кличка"}, {Group: 1, Label: "Порода"}, {Group: 1, Type: "password"}},
			[]bool{false, false, true},
		},
		"a revealed login": {
			[]Field{{Label: "Логин", Form: 1, Section: "Вход"}, {Form: 1, Section: "Вход"}}, []bool{false, true},
		},
		"a form that is no login": {[]Field{{Label: "Почта", Form: 1}, {Label: "Тема", Form: 1}}, []bool{false, false}},
	} {
		if got := new(Vault).Learn(c.fields); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestABareNumber(t *testing.T) {
	under := func(section, labels string) []Field {
		fields := labelled(labels)
		for i := range fields {
			fields[i].Section = section
		}
		return fields
	}
	isSecret := func(fields []Field) bool {
		i := slices.IndexFunc(fields, func(f Field) bool { return isBareNumber(&f) })
		return new(Vault).Learn(fields)[i]
	}
	for _, fields := range [][]Field{
		under("Credit card", "Number"),
		under("Банковская карта", "Номер *"),
		under("Kreditkarte", "Nummer; Monat; Jahr"),
		under("Payment", "Number; Expiration date"),
		under("Оплата", "Месяц; Год; Номер"),
		under("", "Name on card; Number"),
		under("", "Card type; Number (required); Expires"),
		under("", "Number; Month; Year; Code"),
		under("", "Number; Name; Expiry; CVV"),
		{{Label: "Number", Nearby: "Debit or credit card"}},
		{{Placeholder: "Number", Wrapper: "field card-field"}},
		{{Name: "number", Section: "payment-form", MaxLength: 19}},
		{{Label: "Name", Autocomplete: "cc-name"}, {Label: "Número"}},
	} {
		if !isSecret(fields) {
			t.Errorf("a card's number is readable in %+v", fields)
		}
	}
	for _, fields := range [][]Field{
		under("", "Number"),
		under("Паспорт", "Серия; Номер; Срок действия; Код подразделения"),
		under("Driving licence", "Number; Expiry date"),
		under("Loyalty card", "Number"),
		under("Карта лояльности", "Номер"),
		under("Payment by card", "Name on card; Street; Number; City"),
		under("Оплата штрафа", "Серия; Номер"),
		under("Phone", "Country code; Number"),
		under("", "Card number; CVC; Street; Number"),
		{{Label: "Number", Section: "Card", MaxLength: 6}},
	} {
		if isSecret(fields) {
			t.Errorf("an ordinary number is secret in %+v", fields)
		}
	}
}
