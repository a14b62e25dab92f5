"""Functions that are long enough to count as copies, and whose statements differ as real ones do."""

import re

SETTLE = """\
def settle(order, rates):
    total = 0
    lines = [line for line in order.lines if line.quantity > 0]
    if not lines:
        raise ValueError("The order is empty")
    for line in lines:
        price = rates.price_of(line.article, order.date) * line.quantity
        if line.discount and price > rates.minimum:
            price -= price * line.discount / 100
        total += round(price, 2)
    shipping = rates.shipping[order.country]
    while shipping > total / 2:
        shipping = shipping // 2
    tax = max(rates.tax(order.country), 0) * (total + shipping)
    order.notes.append(f"tax {tax}")
    summary = {"total": total, "tax": tax}
    if order.customer.credit:
        used = min(order.customer.credit, total)
        order.customer.credit -= used
        summary["credit"] = used
    order.save(summary, force=True)
    return total + tax + shipping
"""

SETTLE_IN_JAVA = """\
class Orders {
    int settle(Order order, Rates rates) {
        int total = 0;
        List<Line> lines = order.lines();
        if (lines.isEmpty()) {
            throw new IllegalStateException("The order is empty");
        }
        for (Line line : lines) {
            int price = rates.priceOf(line.article, order.date) * line.quantity;
            if (line.discount > 0 && price > rates.minimum) {
                price -= price * line.discount / 100;
            }
            total += price;
        }
        int shipping = rates.shipping[order.country];
        while (shipping > total / 2) {
            shipping = shipping / 2;
        }
        int tax = Math.max(rates.tax(order.country), 0) * (total + shipping);
        order.notes.add("tax " + tax);
        if (order.customer.credit > 0) {
            int used = Math.min(order.customer.credit, total);
            order.customer.credit -= used;
        }
        order.save(total, true);
        return total + tax + shipping;
    }
}
"""


def renamed(text):
    """With other variables, literals and comments."""
    text = re.sub(r"(?<![.\w])(settle|order|total|line|price|shipping|tax|used)\b", r"other_\1", text)
    return text.replace("100", "1000").replace("The order is empty", "Nothing (yet), sorry").replace("Orders", "Others")


def plain(name, count):
    steps = "".join(
        f"    total_{at} = rates.apply(order.line({at}), tax={at}) + order.fee_{at}\n" for at in range(count)
    )
    return f"def {name}(order, rates):\n{steps}    return order\n"
