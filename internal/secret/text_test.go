package secret

import (
	"encoding/base64"
	"strings"
	"testing"
)

// knowing returns a vault that has seen each value in a password field.
func knowing(values ...string) *Vault {
	var v Vault
	for _, value := range values {
		v.Learn([]Field{{Type: "password", Value: value}})
	}
	return &v
}

// check takes texts in which «» stand around what must go.
func check(t *testing.T, clean func(string) string, cases ...string) {
	t.Helper()
	for _, c := range cases {
		in, want := strings.NewReplacer("«", "", "»", "").Replace(c), ""
		for {
			before, rest, found := strings.Cut(c, "«")
			if want += before; !found {
				break
			}
			var hidden string
			hidden, c, _ = strings.Cut(rest, "»")
			want += Mark + strings.Repeat("\n", strings.Count(hidden, "\n"))
		}
		if got := clean(in); got != want {
			t.Errorf("%q\n got %q\nwant %q", in, got, want)
		}
	}
}

// Made-up tokens. Prefixes are joined on in the tests, so that no scanner takes this file for a leak.
const (
	random24 = "7Hq2Lx9VbN4mKc8RzT1wYp6D"
	random36 = random24 + "Jf5Ws3Ge0UaB"
	hex32    = "9f86d081884c7d659a2feaa0c55ad015"
	uuid     = "3f2504e0-4f89-41d3-9a0c-0305e82c3301"
	jwt      = "eyJhbGciOiJIUzI1NiJ9" + ".eyJzdWIiOiIxIn0.c2lnbmF0dXJlLWhlcmU"
	phrase   = "ripple canyon orbit velvet timber socket walnut puzzle marble engine tunnel fossil"
)

func TestRememberedValues(t *testing.T) {
	v := knowing("Тихий-берег-6219", "849275", "7731 0946 5512 0049",
		"p@ss w0rd&50%41", "!@#$%^", "739", "11/31", phrase)
	check(t, v.Text,
		"Ваш пароль: «Тихий-берег-6219».",
		"«ТИХИЙ БЕРЕГ 6219» и «тихийберег6219»",
		"Проверяем «8 4 9 2 7 5», «849-275», «849\u200b275», «８４９２７５»",
		"скидка 50%«849275»",
		"с «7731\u00a00946\u20115512\u202f0049» после",
		"до\n«7731\n0946\n5512\n0049»\nпосле",
		"| «7731 | 0946 | 5512 | 0049» |",
		"q=«p%40ss+w0rd%2650%2541»&r=«p%2540ss%2520w0rd%252650%252541»",
		"x«p@ss w0rd&50%41»x «!@#$%^»",
		"«%D0%A2%D0%B8%D1%85%D0%B8%D0%B9-%d0%b1%d0%b5%d1%80%d0%b5%d0%b3-6219»",
		"Write down «"+phrase+"» now",
		"Заказ 739 от 11/31, 84927 и 49275 \xff%",
	)
}

func TestAWordAsPasswordGoesOnlyWhereItStandsAlone(t *testing.T) {
	check(t, knowing("winter", "привет").Text,
		"«Winter» sale: midwinter, winters, twin terminals",
		"приветствуем, «привет»!",
		"Пароль«winter»Copy a%20«winter»",
	)
}

func TestAPasswordInBase64(t *testing.T) {
	v := knowing("Birch?lantern-90")
	for _, before := range []string{"", "a", "me:x:"} {
		for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.RawURLEncoding} {
			address := "/next?id=" + encoding.EncodeToString([]byte(before+"Birch?lantern-90"))
			if got := v.URL(address); !strings.Contains(got, Mark) || len(address)-len(got)+len(Mark) < 18 {
				t.Errorf("%q became %q", address, got)
			}
		}
	}
}

func TestShortValuesGoWhereTheyStandAlone(t *testing.T) {
	fields := append(boxes(Field{MaxLength: 1}, "4", "8", "2", "1"), Field{Label: "CVC", Value: "372"},
		Field{Label: "Квартира", Value: "118"})
	var v Vault
	short := ShortValues(fields, v.Learn(fields))
	v.Typed("370, 371, 372, 373")
	check(t, func(s string) string { return v.Without(s, short) },
		"«372»\nПроверяем «4821»…",
		"372 ₽, 12 372, 3721, A372, 372.50, № 372, 118",
		"Вы ввели 370, 371, 372, 373",
	)
}

func TestALinksNameTellsOfItsToken(t *testing.T) {
	for name, want := range map[string]string{
		"Сменить пароль": Mark, "Confirm your email": Mark, "Ваш чайник": hex32, "Подтверждение заказа": hex32,
	} {
		if got := new(Vault).Link(name, "https://example.org/l/"+hex32); got != "https://example.org/l/"+want {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestPromptsAndMasksAreNotRemembered(t *testing.T) {
	var v Vault
	v.Learn([]Field{{Label: "Password:", Value: "Password"}, {Type: "password", Value: "********"}})
	check(t, v.Text, "Password ********")
}

func TestCards(t *testing.T) {
	check(t, new(Vault).Text,
		"Карта «2200 0000 0000 0053» до 2031",
		"«4000056655665556», «5200-8282-8282-8210».",
		"1 «4111 1111 1111 1111» 12 25",
		"«3782 822463 10005» «30569309025904» «6200000000000000000»",
		"«4111\n1111\n1111\n1111»",
		"n=«4111%201111+1111%201111»",
		"Склад | 4111 | 1111 | 1111 | 1111",
		"Карта | «4111 | 1111 | 1111 | 1111»",
		"Заказ 7731094655120048, опечатка 4111 1111 1111 1112",
		"ISBN 978-5-17-118366-0, EAN 4222222222222, IMEI 490154203237518",
		"Счёт 41111111111111110000, 0.4111111111111111, 4 111 111 111 111 111 ₽",
		"+7 495 123-45-67, 2019 2020 2021 2022, •••• 1111",
	)
}

func TestTokens(t *testing.T) {
	check(t, new(Vault).Text,
		"Use «"+jwt+"».",
		"«ghp_"+random36+"» and «sk-proj-"+hex32+"»",
		"«AKIA"+"IOSFODNN7EXAMPLE»",
		`curl -H "X-Key: «demo_`+random24+`»" https://shop.example.com/v1/forecast`,
		"ключ:«"+random36+"», дальше",
		"«q8Zr+3kVx/Tn5bWc0Ly7Hd2Gs9Jm4PfA==» ok",
		"Authorization: Bearer «abc123def»",
		"Authorization: Basic «dXNlcjpwYXNz1234»",
		"API key: «"+hex32+"», ваш токен — «"+uuid+"»",
		"-----BEGIN RSA PRIVATE"+" KEY-----\n«MIIEow\nabcdefghijklmnop==»\n-----END RSA PRIVATE KEY-----",
		"commit "+hex32+"0a1b2c3d, order "+uuid,
		"Donaudampfschifffahrtsgesellschaftskapitaen getElementsByTagNameNS2Legacy XMLHttpRequestEventTarget",
		"smartfon-apple-iphone-15-pro-256gb-1189765432 RTX4070TiS-O16G-GAMING-OC-V2 SM-S928BZKGSER",
		"sk-hynix-platinum-p41-2tb-nvme RA644000001RU 1Z999AA10123456784 WVWZZZ1JZXW000001",
		"Bearer securities; the key responsibilities; src/main/java/org/Example2Test",
		"Screenshot_2024-05-17_at_10-42-11_PM IMG_20240517_104211_HDR_Edited",
	)
}

func TestAddresses(t *testing.T) {
	v := knowing("Birch-lantern-9052")
	cases := []string{
		"https://«reader:Pine-gate-8830»@example.net/a@b",
		"https://«me:p@ss»@example.net/",
		"https://example.com/?tab=orders&token=«abc»#access_token=«Lw59»&token_type=bearer",
		"/report.html?month=march&api_key=«Gp40»&X-Amz-Signature=«00ff»",
		"/in?user%5Bpassword%5D=«hunter2»&user[pass]=«a%26b»&x=1",
		"/in?next=https%3A%2F%2F«u%3Ap»%40example.com%2F%3Ftoken%3D«abc»%26tab%3D2&lang=ru",
		"/in?next=%2Fa%3Fb%3D%252Fc%253Fsecret%253D«abc»%26d%3D1",
		"/cb?code=«4f0AX4XfWh7pQ2»&state=NY",
		"/verify?code=«482913»",
		"/cart;jsessionid=«A1B2»",
		"/password/reset/«" + hex32 + "»?lang=en",
		"/x/«" + jwt + "»/y?t=«" + random24 + "»",
		"/?q=«birch+lantern+9052»&n=«4111111111111111»",
		"https://example.com/orders/" + uuid + "/commit/" + hex32,
		"https://docs.example.com/d/" + random36 + "/edit?list=" + random36 + "&doc_id=" + random24,
		"https://example.com/@anna?mail=anna@example.com&author=Pass&keyword=token&key=price&code=643",
		"/echo?promo_code=SUMMER2025SALE&postcode=420111&passenger=Robin+Example&compass=north&token=&",
		"https://ru.example.org/wiki/%D0%9F%D0%B0%D1%80%D0%BE%D0%BB%D1%8C?%=%2",
	}
	check(t, v.URL, cases...)
	for _, c := range cases {
		check(t, v.Text, "Смотрите "+c+", там всё")
	}
}

func TestFragments(t *testing.T) {
	check(t, knowing("demo_Tz48KpWn15RcXe73HbMu", "Тихий-берег-6219", phrase).Fragment,
		"«Tz48KpWn15»",
		"Send «demo_Tz48KpWn15Rc»",
		"«Xe73HbMu» with every request",
		"«рег-6219» и «Тихий-б»…",
		"«velvet timber»",
		"Write down «"+phrase[:60]+"»",
		"«"+phrase[5:]+"» is all",
		"delivered within a minute",
		"de",
		"",
	)
}

func TestCleanTextCostsNoAllocation(t *testing.T) {
	v, page := crowded(), ordinaryPage(2000)
	for name, clean := range map[string]func(string) string{"Text": v.Text, "URL": v.URL} {
		if n := testing.AllocsPerRun(5, func() { clean(page) }); n != 0 || clean(page) != page {
			t.Errorf("%s made %v allocations and gave %q", name, n, clean(page))
		}
	}
}
