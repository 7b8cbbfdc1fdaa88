from gamecheck.logic import If, Int, define, lemma

n = Int.variable("n")


@define(Int, returns=Int, decreasing="n")
def odd_sum(n):
    return If(n <= 0, 0, odd_sum(n - 1) + 2 * n - 1)


@lemma(given=n >= 0, then=odd_sum(n) == n * n, induction_on=n)
def odd_numbers_make_squares(proof):
    """The first n odd numbers add up to n²."""
    with proof.case("base", n == 0):
        proof.step("the empty sum is 0", odd_sum(n) == n * n, by=odd_sum)
    with proof.case("step", n > 0):
        (
            proof.chain("add one more", odd_sum(n))
            .equals(odd_sum(n - 1) + 2 * n - 1, by=odd_sum)
            .equals((n - 1) * (n - 1) + 2 * n - 1, by=proof.hypothesis())
            .equals(n * n)
        )
