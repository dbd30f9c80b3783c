from olcut import Handout


def handout(variant):
    price = variant.random.randrange(200, 900)
    rate = variant.random.uniform(0.1, 0.4)
    return Handout(values={"price": price, "rate": rate, "tax": price * rate})
