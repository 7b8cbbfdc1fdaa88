"""The mathematics, one file per topic."""

TOPICS = (
    "trees",
    "induction",
    "equilibria",
    "solutions",
    "zermelo",
    "choices",
    "counting",
    "chomp",
    "boards",
    "positions",
    "searches",
    "groups",
    "nimsum",
    "bouton",
    "strategies",
    "grundy",
    "periodicity",
    "wythoff",
    "nim_variants",
)
