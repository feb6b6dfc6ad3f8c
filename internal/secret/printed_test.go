package secret

import (
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// What stands in ⟦ ⟧ must go, and all else must stay.
func TestPrintedSecrets(t *testing.T) {
	for _, sample := range []string{
		"⟦602817⟧ — ваш код для входа", "Ваш код: ⟦4829⟧. Никому его не сообщайте", "Код подтверждения\n⟦483 920⟧\nДействует 10 минут",
		"⟦G-482913⟧ is your Google verification code.", "Use code ⟦7F3K9Q⟧ to sign in. It expires in 10 minutes.", "Your one-time passcode is ⟦91573344⟧",
		"Для входа в аккаунт введите код ⟦55102⟧ до 18:30", "Enter this code to reset your password:\n⟦771 204⟧", "ПИН-код карты: ⟦7391⟧",
		"Логин: guest\nПароль: ⟦hT4k9Lm2Qw⟧", "Your temporary password is ⟦Blue!Fox77⟧.", "Пароль от Wi-Fi: ⟦sunflower⟧", "Password:\n⟦x8Kq2mzP⟧", "Новый пароль — ⟦48201937⟧",
		"App password: ⟦qwhx zmpd lrtk vbns⟧", "Backup codes\nKeep them safe.\n⟦1234 5678⟧\n⟦8765 4321⟧\n⟦1122 3344⟧", "Recovery key: ⟦K7QD-9XWP-2MZA-TT4R-88LC⟧",
		"Setup key\n⟦JBSWY3DPEHPK3PXP⟧", "Recovery phrase\n1. ⟦legal 2. winner 3. thank 4. year 5. wave 6. sausage 7. worth 8. useful 9. legal 10. winner 11. thank 12. yellow⟧",
		"Name | Token | Commit\nCI | ⟦9f2c41d7be0a4c58a3e61b7d05c8f294⟧ | 4e1b9a07c35d4e1b9a07c35d", "Пользователь | Пароль\nadmin | ⟦tr0ub4dor⟧",
		"Карта ⟦42 76 38 00 12 34 56 79⟧", "Номер карты: ⟦411111 111111 1111⟧",
		"Код получения заказа: 482913. Никому не сообщайте", "Ваш код для получения посылки 5521", "Pick-up code: 739201", "Промокод SALE2026 действует после входа",
		"Код ошибки 50023 при входе", "Код подтверждения отправлен на +7 916 123-45-67", "Код подтверждения придёт по заказу № 771204", "Полис ОМС 5050000000000016",
		"Order #5382000000000122", "Пароль изменён 12.03.2026", "Password must be 8-64 characters", "Forgot password? Contact admin@example.com", "Password: required",
		"Public key fingerprint 3b7e90c1f45a28d6e0b19c73a85f42d7", "Security code review 2024 edition", "The key change is in commit 3b7e90c1f45a28d6e0b19c73a85f42d7c6e01b98",
	} {
		var want strings.Builder
		for i, part := range strings.Split(strings.ReplaceAll(sample, "⟧", "⟦"), "⟦") {
			want.WriteString([]string{part, Mark}[i%2])
		}
		if got := new(Vault).Text(strings.NewReplacer("⟦", "", "⟧", "").Replace(sample)); got != want.String() {
			t.Errorf("%q gave %q", sample, got)
		}
	}
}

func TestFieldsByWhatStandsAround(t *testing.T) {
	fields := []Field{
		{Type: "text", Label: "Expiry", Placeholder: "MM/YY", Form: 1}, {Type: "text", Label: "Number", Form: 1}, {Type: "text", Label: "CVC", Form: 1},
		{Type: "text", Label: "Add a tag", Class: "token-field__input", ID: "token-input-0", Suggests: true, Form: 2},
		{Type: "text", Placeholder: "hh:mm aa", Form: 3}, {Type: "text", Label: "Филиалы", ID: "f_0b7e12fa-91c4-4d2e-8a55-3f60c1d9e7ab", Form: 4},
	}
	for i, isSecret := range new(Vault).Learn(fields) {
		if isSecret != (i < 3) {
			t.Errorf("%+v is secret: %v", fields[i], isSecret)
		}
	}
}

func TestEveryCueHasAStem(t *testing.T) {
	p := printed()
	for cue, stems := range map[*regexp.Regexp][]string{
		p.codeCue: codeStems, p.keyCue: keyStems, p.passwordCue: passwordStems, p.backupCue: backupStems, p.phraseCue: phraseStems,
	} {
		matches := rapid.StringMatching(cue.String())
		for seed := range 200 {
			if text := matches.Example(seed); !containsAny(foldCase(text), stems...) {
				t.Errorf("%q has none of %q", text, stems)
			}
		}
	}
}
