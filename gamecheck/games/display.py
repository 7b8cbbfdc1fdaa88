"""The way from a notebook's display hooks up to the pictures, which load only when asked for."""


def markup(value: object) -> str:
    from ..reporting.notebook import notebook_markup

    return notebook_markup(value)


def plain_text(value: object) -> str:
    from ..reporting.pictures import picture

    return picture(value)
