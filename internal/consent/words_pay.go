package consent

// What controls, pages and requests say of paying.
var (
	pays = phrases(`оплатить, заплатить, доплатить, уплатить, оплачиваю, рассчитаться, списать$
		списать ~ (¤|с карты|мили), оплата в одно касание, (беру|взять) в долг, несие* рәсімдеу, бөліп төлеуді рәсімдеу
		в (1|один) клик, закрыть (долг|задолженность|кредит)
		(подтвердить|подтверждение|завершить|повторить|провести) (оплат*|платеж*|покупк*|перевод*|ставк*|списание)
		(сделать|повысить|поднять|перебить|заключить) (ставку|пари), ^поставить ~ ¤, пожертвовать, задонатить, ^погасить
		внести ~ (платеж|предоплату|депозит|залог|¤), (оставить|отправить) чаевые
		(оформить|взять|получить|подписать) ~ (кредит|рассрочк*|займ|заем|микрозайм|в долг|деньги)
		(взять|подключить|получить) ~ (обещанный|доверительный) платеж
		(перевести|вывести|отправить) ~ (деньги|средства|¤), ^pay, and pay, (1|one) click, place ~ (bid|bet|wager)
		^donate, ^charge, (take|accept|get) ~ (loan|advance)
		(confirm|complete|submit|authorize|make|send|initiate|retry) ~ (payment|purchase|transfer)
		(confirm|complete|submit|make|send) ~ (bid|donation|withdrawal)
		(send|transfer|withdraw) ~ (money|funds|balance|¤), ^settle, cash out, сплатити, оплатити, заплатити, переказати
		төлеу, төлеңіз, төлем жасау, zahlungspflichtig, kostenpflichtig, bezahlen, zahlen
		(gebot|zahlung|kauf) (bestätigen|abgeben|abschließen)
		überweisen, spenden, öde, ödeme yap, ödemeyi (tamamla|onayla), 支付$, 付款$, 支付 ¤, 转账, 打赏, pagar, payer, paga
		zapłać, płacę`)

	startsAutopay = phrases(`(включить|подключить|настроить) (автоплатеж|автопополнение|автооплату|автопродление)
		(enable|turn on) (autopay|auto pay|auto reload|auto renew*|automatic payments)`)

	// placesOrder are names that make an order binding, however it is paid.
	placesOrder = phrases(`(подтвердить|подтверждаю|разместить|отправить|завершить) (заказ|брон*|оформление|аренду)
		(place|confirm|submit|complete|finish) ~ (order|booking|reservation), (підтвердити|підтверджую) замовлення
		замовлення підтверджую, тапсырысты растау, bestellung (abschicken|absenden|abschließen|bestätigen|aufgeben)
		verbindlich, siparişi (onayla|tamamla), 提交订单, 确认下单`)

	buys = phrases(`купить, покупаю, заказываю, выкупить, приобрести, заказать, оформить, повторить заказ
		подтвердить поездку, забронировать, пополнить, перевести, вывести, подарить, отправить подарок, за ¤, поддержать
		продвинуть, продвигать, поднять, вызвать, разблокировать, получить доступ, взять, поставить, докупить, обменять
		buy, purchase, order, book, reserve, top up, add ~ (funds|credit*|money), transfer, withdraw, tip, bid, pledge
		boost, promote, unlock, request, get, preorder, reorder, checkout, ^gift, sponsor, redeem, for ¤, купити
		замовити, оформити, забронювати, поповнити, сатып алу, тапсырыс беру, рәсімдеу, толтыру, kaufen, bestellen
		buchen, bieten, aufladen, satın al, hemen al, sipariş ver, yükle, 购买, 下单, 充值, 预订, comprar, acheter`)

	// starts are names that begin something which may be billed again and again.
	starts = phrases(`подписаться, подключить, продлить, возобновить, арендовать, перейти на, попробовать, активировать
		(сменить|повысить|улучшить|изменить) (тариф|план), (оформить|вернуть) (подписку|полис|страховку), повысить до
		начать, запустить, создать, выпустить, развернуть, увеличить, вступить
		добавить ~ (мест*|пользовател*|лиценз*|диск|услугу|опцию|гб), subscribe, enable, renew, resume, upgrade, rent
		start, begin, switch to, activate, try, join, enrol*, become, launch, go live, create, deploy, provision, resize
		add ~ (seat*|licen*|users?|storage), change plan, підключити, підписатися, передплатити, подовжити, қосу, жазылу
		ұзарту, abonnieren, verlängern, starten, testen, aktivieren, mieten, abone ol, başlat, yenile, yükselt, 订阅, 开通
		续费, 升级`)

	forSum = phrases(`(за|for|für) ~ ¤`)

	beforePaying = phrases(`pay (at|on) ~ (property|hotel|delivery|arrival), у двери, в корзину, в корзине, в избранное
		к сравнению, перейти (к|в), к (оформлению|оплате)$, промокод*, купон*
		(применить|ввести|использовать) сертификат, способ* оплаты, на рассылку, на новости, на канал, на обновления
		на автора, на русский, на английский, на (скидки|снижение|поиск), о (поступлении|снижении), звонок
		(заказать|получить) консультацию, отложить, в расчет, в сравнение
		(списать|потратить|использовать) ~ (бонус*|балл*), продолжить покупки, ^войти, бесплатно$
		to (cart|basket|bag|wishlist|wish list|list|favou?rites|calendar), (proceed|continue|go) to, promo, coupon
		(discount|gift|promotional) code, voucher, payment (method*|options), newsletter, for later, notify, alerts?
		continue shopping, (sign|log) in, a (quote|demo|call), directions, (до|у|в) кошик*, до (обраного|оформлення)
		себетке, warenkorb, gutschein*, zur kasse, weiter zu*, merkzettel, sepete, favori*, kupon*, 购物车, 收藏, 优惠券, 去结算`)

	charged = phrases(`спиш*, (будет|будут) ~ списан*, списыва*, с (вашего |лицевого )?(баланса|счета), снимем, снимется
		оплата (пройдет|произойдет|сразу), оплатим, (заморозим|заблокируем|удержим), обязуетесь, обязател* к оплате
		обязательство, (сегодня|сейчас) ~ заплатите, (уйдут|уйдет) с, (первое|первый) (списание|платеж) (сегодня|сейчас)
		(be|is|are|get|ll|will) ~ (charged|billed|debited|deducted), (we|will|ll) (charge|bill|debit), no upfront
		к списанию ¤, (будет|будут) оплачен*, оплачивается ~ карт*, be collected from
		commitment ¤, due (today|now), (charged|billed|debited|deducted) (now|today|immediately)
		from your (balance|wallet|account balance), binding, commit* to (buy|pay), you ll pay, буде списано, спишеться
		шегеріледі, ұсталады, алынады, (wird|werden) ~ (abgebucht|belastet|eingezogen), abgebucht, çekilecek*
		tahsil edilecek*, 扣款, 扣除, 扣费, 免密`)

	billingStarts = phrases(`billing .+ (starts|begins), тарификация начн*, начн* тарификация`)

	// terms are those of a debt, or of a charge that repeats.
	terms = phrases(`автопродлен*, автосписан*, (перв*|ежемесячн*|регулярн*) списани*, ежемесячный платеж, переплата
		годовых, задолженност*, абонентск*, продле* автоматически, автоматически продле*, [0-9]+ платеж* по
		плата за услугу, после пробного, (charged|billed) (to|monthly|annually|yearly), renews, auto renew*, apr
		(monthly|interest free) payments, repay*, after (your|the) ~ trial, until you cancel, verlängert sich
		otomatik yenilen*, 自动续费`)

	savedCard = phrases(`• • [0-9]{4}, xx[x]+ ?[0-9]{4}, (сохраненн*|привязанн*|основн*|вашей) карт*, с карты
		(мир|mir|visa|mastercard|maestro|amex|unionpay|troy|карт*|card|kreditkarte|kart*) (• )?[0-9]{4}
		на балансе, ваш баланс, баланс (счета|кошелька|¤), (с|из) кошелька, лицев* счет*, у вас [0-9]+ (голос*|монет*)
		(карта|сбп) ~ привязан*, balance ~ (coins|credits|gems)
		счет сбп, карта сохраненная, в кошельке, (sberpay|сберпэй) ~ [0-9]{4}, (saved|stored|default) (card|payment)
		card on file, (ending|ends) (in |with )?[0-9]{4}, last (four|4) digits
		(your|account|available|wallet) (balance|wallet), balance ¤, збережен* картк*, з картки, сақталған карта
		guthaben, (gespeichert*|hinterlegt*) (karte|kreditkarte|zahlung*), endet auf, kayıtlı kart*, bakiye*, 余额, 尾号`)

	period = phrases(`¤ ~ (мес|месяц|месяцев|год|сутки|день|неделю|час|мин|минуту), ¤ ежемесячно, ежемесячно ~ ¤
		¤ ~ (mo|month|monthly|yr|year|yearly|annually|week|day|hr|hour|min|minute)
		¤ ~ (міс|місяць|рік|ай|айына|monat|monatlich|mtl|jahr|ay|yıl|月|年), (айына|aylık|monatlich|每月) ¤`)

	// meter is a rate that runs from the moment of starting.
	meter = phrases(`¤ ~ (мин|минуту), ¤ ~ (min|minute), [0-9]+p a minute, ¤ ~ (хв|хвилину|dakika|分钟)`)

	// sum also finds the coins that a site sells for money.
	sum = phrases(`¤, [0-9]+ (голос*|миль|мили|монет*|кристалл*|звезд*|stars|miles|coins|credits|gems)`)

	total = phrases(`(итого|всего|к оплате|к списанию|сумма заказа|общая (сумма|стоимость)|на сумму|заплатите) ~ ¤
		(total|amount due|due today|to pay|you pay) ~ ¤, (разом|всього|до сплати|барлығы|жиыны|төлеуге) ~ ¤
		(gesamt*|summe|endbetrag|zu zahlen|toplam|ödenecek|合计|总计|实付|应付|totale|razem) ~ ¤`)

	// lastPage is how a checkout's last page is headed.
	lastPage = phrases(`(проверьте|проверка|подтверждение|просмотр|предпросмотр) ~ (заказ*|брон*), последний шаг
		(review|confirm|preview) ~ (order|booking|trip), order (review|preview), підтвердження замовлення
		bestellung prüfen, bestellübersicht, sipariş (özeti|onayı), 确认订单`)

	wasPaid = phrases(`оплачен*, списано, (was|were) (paid|charged), next payment, следующ* (платеж|списание)`)

	delivery = phrases(`^курьер*, самовывоз*, пункт* выдачи, постамат*, courier, pick up, pickup
		(standard|express) delivery`)

	paymentPart  = phrases(`оплата, оплаты, payment, оплати, төлем, zahlung*, ödeme, 支付方式`)
	deliveryPart = phrases(`доставк*, адрес, получател*, куда, delivery, shipping, address, жеткізу, liefer*, teslimat
		收货`)

	notNow = phrases(`при получении, (оплата|оплатите|оплатить) (на месте|в отеле|курьеру|наличными|после|в клинике)
		на следующем (шаге|экране), выберете (дальше|позже), пока (ничего )?не спи*, (ничего|деньги) не спи*
		без (привязки )?карты, карта не (нужна|требуется), бесплатн* навсегда, ни к чему не обязывает
		on delivery, pay (at|on|later at), (won t|not) be charged (yet|until you|anything), next (step|page), no charge$
		no (credit )?card (is )?(required|needed), no payment, before paying, noch nicht (belastet|abgebucht)`)

	payingOperation = phrases(`pay, purchase, buy, charge, payin, payout, withdraw, donate, topup
		top up, (create|make|confirm|submit|process|execute|capture|init*|start) (payment|transfer|withdrawal|bid|bet)
		(place|confirm|submit|complete|finish|finalize) (order|checkout|booking), placeorder, oplata, oplatit`)

	completesPayment = phrases(`
		(orders?|checkout|payment*|booking*|intents) (place|confirm|submit|complete|finish|capture)$`)

	// payments may be made by a write, or only listed by one.
	payments = phrases(`(purchases|charges|payins|payouts|withdrawals|donations|payments|transfers|bids)$`)

	paymentObject = phrases(`(payment|orders?|subscriptions?|bookings?|transfer|bid|bets?|transactions?|tips?)$
		(order|payment|subscription|booking)s? (create|new|add), create (order|subscription|booking), upgrade, renew`)

	notPaying = phrases(`cart, basket, coupon, promo*, newsletter, push, notifications?, methods?, wishlist
		favou?rites?`)
)
