# The shop's refund policy. A refund keeps the policy under which its order was named, so a change applies to new refunds only.
# Amounts are whole numbers in the currency's minor unit: 500000 is 5,000.00.
format: 1

# CN enforces the legal floor: windows of at least 7 days, and payment within 7 days of a return's arrival.
jurisdiction: CN

shop:
  name: { zh: 示例商城, en: Example Shop }
  locale: zh
  timeZone: Asia/Shanghai
  currency: CNY
  serviceHours: { zh: 每天 9:00–21:00, en: "9:00–21:00 Beijing time, every day" }
  returnAddress:
    name: 售后仓
    phone: 021-00000000
    address: 上海市青浦区示例路 1 号

# Some software counts HUF, IDR, COP, PKR, ALL and a few others without their minor unit. Refunds in those go to review
# until you say how your orders, your calls and this file count them: minor (29900 is 299.00) or whole (29900 is 29,900).
# amountUnits: { HUF: minor }

# Whose fault each reason is, and whether it needs a photo.
reasons:
  changed_mind: { fault: customer }
  wrong_size: { fault: customer }
  defective: { fault: merchant, photo: true }
  damaged: { fault: merchant, photo: true }
  wrong_item: { fault: merchant, photo: true }
  not_as_described: { fault: merchant, photo: true }
  missing_item: { fault: merchant }
  not_received: { fault: merchant }
  spoiled: { fault: merchant, photo: true }

# For the customer's own reasons a line is tested against excluded, windowDays and accepted, in that order.
# A category that is not listed follows general.
categories:
  general:
    name: { zh: 一般商品, en: General goods }
    windowDays: 30
    accepted: [unopened, opened]
  electronics:
    name: { zh: 电子产品, en: Electronics }
    windowDays: 30
    accepted: [unopened, opened]
    serialPhoto: true
  apparel:
    name: { zh: 服饰鞋帽, en: Clothing and shoes }
    windowDays: 30
    accepted: [unopened, opened]
    note: { zh: 请保留吊牌，商品须未经穿着, en: "Tags must be on, and the item unworn" }
  food:
    name: { zh: 食品, en: Food }
    windowDays: 7
    accepted: [unopened]
    exemption: perishable
    # Faulty goods may be kept, and compensated or sent again without review, up to this much an order.
    keepGoodsUpTo: { CNY: 20000, USD: 2800 }
  virtual:
    name: { zh: 虚拟商品, en: Digital goods }
    excluded: unless_unopened
    windowDays: 7
    accepted: [unopened]
    physical: false
    review: unverified_licence
    exemption: digital
  custom:
    name: { zh: 定制商品, en: Custom-made goods }
    excluded: always
    windowDays: 30
    accepted: []
    review: custom_item
    exemption: custom

review:
  # A supervisor decides from this amount up. A currency that is not listed always goes to review.
  highValue: { CNY: 500000, USD: 70000 }
  # order_total: what the order's payments add up to. refunds_so_far: the order's refunds, this one included.
  highValueBasis: order_total
  # A shipped parcel counts as stalled after this many days without movement.
  stalledAfterDays: 7

# What happens to a discount when all, or some, of its units are refunded. Any other kind goes to review.
discounts:
  coupon: { all: restore, some: void_below_threshold }
  item_coupon: { all: void, some: void }
  red_packet: { all: void, some: void }
  promotion: { all: nothing, some: nothing }
  bundle: { all: nothing, some: nothing }

returnFreight:
  # at_fault, or shop to pay for every return.
  paidBy: at_fault
  # A claim for freight that the customer advanced is paid without review up to this amount.
  claimLimit: { CNY: 2000 }
  # manual (finance pays it) or store_credit.
  claimPaidAs: manual

# Goodwill that the chat may offer, once for an order, when a refund is refused for the window, condition or kind of goods.
# Without this section, or in a currency that is not listed, it offers none.
storeCredit:
  # Of what was paid for the refused goods.
  percent: 10
  # The most that one customer gets within capDays.
  customerCap: { CNY: 5000, USD: 700 }
  capDays: 365

# Money back with the goods kept. A remedy whose section is deleted is refused as not_offered.
compensation:
  # What staff and backends may give on one order without review, store credit included.
  allowance: { CNY: 5000, USD: 700 }
  # What a customer gets on asking, once an order is past its estimatedDelivery or shipBy. For example: { CNY: 500 }
  lateDelivery: {}
  # The most that one customer gets without review within so many days: of the allowance, and of keepGoodsUpTo.
  customerCap:
    days: 30
    allowance: { CNY: 20000, USD: 2800 }
    keepGoods: { CNY: 60000, USD: 8400 }

# A fall in price is paid back until so many days after delivery.
priceProtection: { days: 7 }

# A variant is an even swap unless it costs more today by over this percentage.
exchange: { variantTolerance: 10 }

# Goods that were faulty, or never came, can be sent again.
reship: true

# Fees go back with an order's last unit, if that is a cancellation or a merchant fault. A kind of fee may instead go
# back with it always, or never. For example: { cod: never, tip: always }
fees: {}

# Rules by customer. Each is off until you take out its "#", and does nothing in a currency that it does not list.
#
# A return pays once the carrier has collected it: for these tiers or tags, or after so many returns that all passed
# inspection. upTo caps what one customer has been paid for goods that are not inspected yet.
# instantRefund: { tiers: [gold], tags: [], exceptTags: [], cleanReturns: 3, upTo: { CNY: 50000 } }
#
# Goods that cost up to this are refunded without a return, up to customerCap for one customer within capDays.
# notWorthReturning: { upTo: { CNY: 1500 }, customerCap: { CNY: 5000 }, capDays: 90 }
#
# Review, never a refusal, once a request brings the customer's returns within `days` to this count, this sum, or this
# percent of at least minOrders orders. Any one of the three will do.
# frequentReturner: { days: 90, count: 6, sum: { CNY: 500000 }, percent: 60, minOrders: 4 }
#
# Comes off a refund whose return freight is the customer's, if they agree to it when they book a pickup.
# pickupFee: { CNY: 800 }

# How long money takes to arrive, as told to the customer.
arrival: { minWorkingDays: 3, maxWorkingDays: 5 }

# A number with ms, s, m, h or d.
deadlines:
  details: 24h
  confirmation: 24h
  evidence: 7d
  dispute: 7d
  approvalReminder: 24h
  approvalEscalation: 48h
  posting: 7d
  receipt: 10d
  inspectionReminder: 2d
  inspection: 7d
  # For the customer to pay an exchange's difference, and for the shop to dispatch a replacement.
  balance: 3d
  dispatch: 3d
  # How often the carrier is asked about a return.
  carrierCheck: 6h
  # The first check of a payout that is pending or unknown; the gap then doubles, up to an hour.
  payoutCheck: 10s
  # A refund whose workflow was stopped, and that nobody resumed, gives its units back after this long.
  stopped: 30d

# An order's `market` picks one of these, and any other order follows the values above. A section may set jurisdiction,
# timeZone, returnAddress, windowDays by category, and any of the deadlines. Under EU and UK law a window is at least
# 14 days, and shipping goes back when the whole order is withdrawn.
markets:
  DE:
    name: { zh: 德国, en: Germany }
    jurisdiction: EU
    timeZone: Europe/Berlin
    # returnAddress: { name: Retouren, phone: "+49 30 0000000", address: "Musterweg 1, 10115 Berlin" }
    # windowDays: { general: 14, apparel: 60 }
    deadlines: { posting: 14d }
  GB:
    name: { zh: 英国, en: the United Kingdom }
    jurisdiction: UK
    timeZone: Europe/London
    deadlines: { posting: 14d }
