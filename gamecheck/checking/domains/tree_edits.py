"""Changes to a game tree, for a search to grow it and to shrink it.

A tree is edited as a list of parts, parent first, so that a subtree is a slice. Each part carries
what its parent says of it, and so a profile or a lottery survives any edit.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, pairwise
from math import lcm
from typing import NamedTuple

from ...games import Chance, Decision, Game, Leaf, Profile
from ...games.tree import link
from .shapes import Owner, assemble, odds_from
from .variation import Scale, smaller_numbers

CHANCE = -1
DEEPEST = 100
"""Deeper trees overflow the stack of code that recurses, as most users' code does."""

Number = int | Fraction


class Part(NamedTuple):
    """A node. `weight` is its odds below chance; `is_chosen` says that the profile leads to it."""

    moves: int = 0
    owner: int = 0
    payoffs: tuple[Number, ...] = ()
    weight: int = 1
    is_chosen: bool = False


Tree = list[Part]
_exact = lru_cache(4096)(Fraction)


def parts_of(game: Game, profile: Profile) -> Tree:
    weights: dict[int, int] = {}
    chosen = {game.children[at][move] for at, move in profile.items()}
    tree = []
    for at, node in enumerate(game.nodes):
        edge = weights.get(at, 1), at in chosen
        match node:
            case Leaf(payoffs):
                whole = tuple(x.numerator if x.denominator == 1 else x for x in payoffs)
                tree.append(Part(0, 0, whole, *edge))
            case Decision(player, moves):
                tree.append(Part(len(moves), player, (), *edge))
            case Chance(moves, odds):
                tree.append(Part(len(moves), CHANCE, (), *edge))
                common = lcm(*(p.denominator for p in odds))
                weights |= dict(
                    zip(game.children[at], (int(p * common) for p in odds), strict=True)
                )
    return tree


def game_of(tree: Tree, players: tuple[str, ...], *, fair: bool) -> tuple[Game, Profile]:
    shape = [part.moves for part in tree]
    owners: list[Owner] = []
    profile = {}
    for at, below in enumerate(link(shape)):
        if below and tree[at].owner == CHANCE:
            weights = [1 if fair else tree[child].weight for child in below]
            owners.append(odds_from(weights if any(weights) else [1] * len(below)))
        elif below:
            owners.append(tree[at].owner)
            profile[at] = next((n for n, child in enumerate(below) if tree[child].is_chosen), 0)
    payoffs = (tuple(map(_exact, part.payoffs)) for part in tree if not part.moves)
    return assemble(shape, owners, payoffs, players), profile


def leaves_in(tree: Tree) -> list[int]:
    return [at for at, part in enumerate(tree) if not part.moves]


def _end(tree: Tree, at: int) -> int:
    awaited = 1
    while awaited:
        awaited += tree[at].moves - 1
        at += 1
    return at


def _children(tree: Tree, at: int) -> list[Tree]:
    starts = accumulate(range(tree[at].moves), lambda start, _: _end(tree, start), initial=at + 1)
    return [tree[start:stop] for start, stop in pairwise(starts)]


def _joined(top: Part, children: Sequence[Tree]) -> Tree:
    return [top._replace(moves=len(children)), *(part for child in children for part in child)]


def _replaced(tree: Tree, at: int, subtree: Tree) -> Tree:
    top = subtree[0]._replace(weight=tree[at].weight, is_chosen=tree[at].is_chosen)
    return [*tree[:at], top, *subtree[1:], *tree[_end(tree, at) :]]


class Editor:
    """Makes random edits to trees of so many `players`. `payoff` draws a new payoff."""

    def __init__(
        self, scale: Scale, players: int, *, chance: bool, payoff: Callable[[], Number]
    ) -> None:
        self.scale, self.random, self.payoff = scale, scale.random, payoff
        self.players, self.owners = players, [*range(players), *[CHANCE] * chance]

    def edited(self, tree: Tree) -> Tree:
        self.tree = tree
        self.room = self.scale.most - len(leaves_in(tree))
        at = 0 if self.scale.happens(0.25) else self.random.randrange(len(tree))
        subtree = tree[at : _end(tree, at)]
        if self.room <= 0 and self.scale.happens(0.5):
            return _replaced(tree, at, self.pruned(subtree))
        edits = (
            *(self.repaid, self.repaid, self.relabelled, self.pruned, self.grown),
            *(self.widened, self.widened, self.deepened, self.deepened),
            *(self.pumped, self.echoed, self.echoed),
        )
        return _replaced(tree, at, self.random.choice(edits)(subtree))

    def leaf(self) -> Part:
        """New, or with some of the payoffs of a leaf that is there, which makes ties."""
        model = self.tree[self.random.choice(leaves_in(self.tree))].payoffs
        kept = self.random.choice([0, 0, 0.5, 1])
        payoffs = (x if self.scale.happens(kept) else self.payoff() for x in model)
        return Part(0, 0, tuple(payoffs), self.weight(), self.scale.happens(0.5))

    def weight(self) -> int:
        if CHANCE not in self.owners or self.scale.happens(0.6):
            return 1
        return self.random.randint(0, 3) if self.scale.happens(0.7) else self.scale.number()

    def drift(self) -> Callable[[Tree, int], Tree]:
        """Gives the nth copy of some parts, with payoffs and turns that step on steadily."""
        random, still = self.random, self.scale.happens(0.45)
        steps = [0 if still else random.choice([-1, 0, 1]) for _ in range(self.players)]
        turn = random.choice([0, 1])

        def copy(part: Part, n: int) -> Part:
            if not part.moves:
                payoffs = (x + n * step for x, step in zip(part.payoffs, steps, strict=True))
                return part._replace(payoffs=tuple(payoffs))
            mover = part.owner if part.owner == CHANCE else (part.owner + n * turn) % self.players
            return part._replace(owner=mover)

        return lambda parts, n: [copy(part, n) for part in parts]

    def repaid(self, tree: Tree) -> Tree:
        """One leaf changes, or one player's payoffs do throughout."""
        random, leaves = self.random, leaves_in(tree)
        player, step, level = random.randrange(self.players), random.choice([-1, 1]), self.payoff()
        changes: list[Callable[[Number], Number]] = [
            lambda x: x + step,
            lambda x: x + level,
            lambda _: level,
            lambda _: self.payoff(),
        ]
        change, tree = random.choice(changes), list(tree)
        if self.scale.happens(0.25):
            return _replaced(tree, random.choice(leaves), [self.leaf()])
        for at in leaves if self.scale.happens(0.3) else [random.choice(leaves)]:
            payoffs = list(tree[at].payoffs)
            payoffs[player] = change(payoffs[player])
            tree[at] = tree[at]._replace(payoffs=tuple(payoffs))
        return tree

    def relabelled(self, tree: Tree) -> Tree:
        """The top node gets another owner, order of moves, odds or choice."""
        top, children = tree[0], _children(tree, 0)
        if not children or self.scale.happens(0.4):
            return [top._replace(owner=self.random.choice(self.owners)), *tree[1:]]
        if self.scale.happens(0.4):
            self.random.shuffle(children)
        else:
            chosen = self.random.choice(children)
            for child in children:
                child[0] = child[0]._replace(weight=self.weight(), is_chosen=child is chosen)
        return _joined(top, children)

    def pruned(self, tree: Tree) -> Tree:
        if not (children := _children(tree, 0)):
            return [self.leaf()]
        child = children.pop(self.random.randrange(len(children)))
        return _joined(tree[0], children) if children and self.scale.happens(0.6) else child

    def grown(self, tree: Tree) -> Tree:
        """A new subtree, built upwards from a pool. Taking from it twice repeats a subtree."""
        leaves = len(leaves_in(tree)) + self.scale.several(max(self.room, 1))
        pool = [[self.leaf()] for _ in range(leaves)]
        widest, repeats = self.random.choice([2, 2, 3, 5]), self.random.choice([0, 0, 0.3])
        in_turns, rounds = self.scale.happens(0.4), self.random.randrange(2)
        while len(pool) > 1:
            rounds, above = rounds + 1, []
            while pool:
                moves = self.random.randint(2, widest)
                children, pool = pool[:moves], pool[moves:]
                if len(children) > 1 and self.scale.happens(repeats):
                    children[-1] = self.variant(children[0])
                owner = rounds % self.players if in_turns else self.random.choice(self.owners)
                top = Part(0, owner, (), self.weight(), self.scale.happens(0.5))
                above.append(_joined(top, children) if len(children) > 1 else children[0])
            pool = above
        return pool[0]

    def with_shared_subtrees(self, most_leaves: int) -> Tree:
        """Each new node takes its children from those before it, so the same ones recur under
        other movers, at other depths and after other siblings.
        """
        random = self.random
        self.tree = [Part(0, 0, tuple(self.payoff() for _ in range(self.players)))]
        pool = [[self.leaf()] for _ in range(random.randint(3, 5))]
        for made in range(random.randint(3, 7)):
            inner = pool[-made:] if made else pool
            sources = random.choices([pool, inner], [2, 3], k=random.choice([2, 2, 2, 3]))
            children = [random.choice(source) for source in sources]
            children = [
                self.variant(x) if len(x) > 1 and self.scale.happens(0.5) else x for x in children
            ]
            node = _joined(Part(0, random.choice(self.owners), (), self.weight()), children)
            if len(leaves_in(node)) > most_leaves:
                break
            pool.append(node)
        return list(pool[-1])

    def widened(self, tree: Tree) -> Tree:
        """More moves at the top: new leaves, or copies of one move."""
        children = _children(tree, 0) or [tree]
        top = tree[0] if tree[0].moves else Part(0, self.random.choice(self.owners))
        model = self.random.choice(children) if self.scale.happens(0.6) else [self.leaf()]
        copies = range(1, self.scale.several(max(self.room // len(leaves_in(model)), 1)) + 1)
        drift, fresh = self.drift(), self.scale.happens(0.3)
        at = self.random.choice([0, len(children), self.random.randint(0, len(children))])
        children[at:at] = [[self.leaf()] if fresh else drift(model, n) for n in copies]
        return _joined(top, children)

    def deepened(self, tree: Tree) -> Tree:
        """A path above, whose nodes repeat a short pattern, most with a leaf at the side."""
        random, drift = self.random, self.drift()
        if len(tree) == 1 and self.scale.happens(0.7):
            tree = [self.leaf()]
        period = random.choice([1, 1, 1, 2])
        pattern = [[Part(2, random.choice(self.owners)), self.leaf()] for _ in range(period)]
        place, is_forced = random.randrange(2), self.scale.happens(0.1)
        stopping = random.choice([0, 0.5, 1, 1])
        for n in range(self.scale.several(max(min(self.room, DEEPEST), 1))):
            top, side = drift(pattern[n % period], n // period)
            side = side._replace(is_chosen=self.scale.happens(stopping))
            tree[0] = tree[0]._replace(is_chosen=not side.is_chosen)
            children = [[side]] * (not is_forced)
            children.insert(place, tree)
            tree = _joined(top, children)
        return tree

    def pumped(self, tree: Tree) -> Tree:
        """All that lies between the top and a node below it is repeated."""
        at = self.random.randrange(len(tree))
        before, inner, after = tree[:at], tree[at : _end(tree, at)], tree[_end(tree, at) :]
        most = max(self.room // max(len(leaves_in(before + after)), 1), 1)
        drift = self.drift()
        for n in range(self.scale.several(most) + 1 if at else 0):
            outer = [*drift(before, n), Part(0, 0, (), tree[at].weight, tree[at].is_chosen)]
            inner = _replaced([*outer, *drift(after, n)], at, inner)
        return inner

    def echoed(self, tree: Tree) -> Tree:
        """A subtree from elsewhere is met again, as a position is in a real game."""
        inner = [at for at, part in enumerate(self.tree) if part.moves] or [0]
        at = self.random.choice(inner)
        echo = self.variant(self.tree[at : _end(self.tree, at)])
        if self.scale.happens(0.3):
            return echo
        below = _children(tree, 0) if self.scale.happens(0.5) else []
        top = tree[0] if below else Part(0, self.random.choice(self.owners))
        children = below or [tree]
        children.insert(self.random.randint(0, len(children)), echo)
        return _joined(top, children)

    def variant(self, tree: Tree) -> Tree:
        """The same, or alike enough for a careless cache to take it for the same."""
        leaves = leaves_in(tree)
        match self.random.randrange(7):
            case 4:
                return _joined(
                    Part(0, self.random.choice(self.owners)),
                    [[self.leaf()], tree][:: self.random.choice([1, -1])],
                )
            case 0:
                return self.relabelled(tree)
            case 1:
                return self.drift()(tree, 1)
            case 2:
                order = dict(zip(leaves, self.random.sample(leaves, len(leaves)), strict=True))
                return [tree[order.get(at, at)] for at in range(len(tree))]
            case 3:
                at = self.random.randrange(len(tree))
                return _replaced(tree, at, self.relabelled(tree[at : _end(tree, at)]))
        return list(tree)


def payoff_source(scale: Scale, allowed: Sequence[Number] | None) -> Callable[[], Number]:
    """Ties need a narrow range, and faults of rounding a wide one."""
    random = scale.random
    if allowed:
        return lambda: random.choice(allowed)
    sources: list[Callable[[], Number]] = [
        lambda: random.randint(0, 1),
        lambda: random.randint(-3, 3),
        lambda: random.randint(0, 9),
        lambda: random.randint(-99, 99),
        lambda: random.choice([-1, 1]) * scale.number(),
        lambda: Fraction(random.choice([-1, 1]) * scale.number(), scale.number() or 1),
    ]
    return random.choices(sources, [3, 3, 3, 2, 2, 1])[0]


def with_players(tree: Tree, players: int, payoff: Callable[[], Number]) -> Tree:
    """The last players leave, or new ones get payoffs."""
    return [
        part._replace(owner=min(part.owner, players - 1))
        if part.moves
        else part._replace(
            payoffs=(*part.payoffs, *(payoff() for _ in range(players - len(part.payoffs))))[
                :players
            ]
        )
        for part in tree
    ]


def _without_player(tree: Tree, gone: int) -> Tree:
    return [
        part._replace(
            owner=part.owner - (part.owner >= max(gone, 1)),
            payoffs=part.payoffs[:gone] + part.payoffs[gone + 1 :],
        )
        for part in tree
    ]


def smaller_trees(tree: Tree, *, fewer_players: bool) -> Iterator[Tree]:
    players = len(tree[-1].payoffs)
    if fewer_players and players > 1:
        yield from (_without_player(tree, gone) for gone in reversed(range(players)))
    for at in range(len(tree)):
        top, children = tree[at], _children(tree, at)
        below = range(at + 1, _end(tree, at))
        for inner in below if len(below) < 40 else below[:: len(below) // 10]:
            yield _replaced(tree, at, tree[inner : _end(tree, inner)])
        yield from (_replaced(tree, at, child) for child in children)
        run = len(children) // 2
        while run:
            for first in range(0, len(children), run):
                yield _replaced(tree, at, _joined(top, children[:first] + children[first + run :]))
            run //= 2
        for n, child in enumerate(children):
            if child[0].moves:
                merged = [*children[:n], *_children(child, 0), *children[n + 1 :]]
                yield _replaced(tree, at, _joined(top, merged))
    yield from _with_smaller_repeats(tree)
    yield from _with_simpler_numbers(tree)


def _with_smaller_repeats(tree: Tree) -> Iterator[Tree]:
    """A subtree that recurs may have to stay the same in all its places."""
    places: dict[tuple[Part, ...], list[int]] = {}
    for at in (at for at, part in enumerate(tree) if part.moves):
        places.setdefault(tuple(tree[at + 1 : _end(tree, at)]), []).append(at)
    for first, *others in (each for each in places.values() if len(each) > 1):
        subtree = tree[first : _end(tree, first)]
        for less in smaller_trees(subtree, fewer_players=False):
            changed = tree
            for at in reversed([first, *others]):
                owner = tree[at].owner if less[0].owner == subtree[0].owner else less[0].owner
                changed = _replaced(changed, at, [less[0]._replace(owner=owner), *less[1:]])
            yield changed


def _with_simpler_numbers(tree: Tree) -> Iterator[Tree]:
    def repaid(change: Callable[[int, Number], Number]) -> Tree:
        return [
            part._replace(payoffs=tuple(change(*each) for each in enumerate(part.payoffs)))
            for part in tree
        ]

    columns = list(zip(*(tree[at].payoffs for at in leaves_in(tree)), strict=True))
    ranks = [sorted(set(column)) for column in columns]
    yield repaid(lambda player, x: ranks[player].index(x))
    for changed, column in enumerate(ranks):
        yield repaid(lambda player, x: 0 if player == changed else x)  # noqa: B023
        yield repaid(lambda player, x: column.index(x) if player == changed else x)  # noqa: B023
    for at, part in enumerate(tree):
        simpler = [
            part._replace(weight=less) for less in (1, *smaller_numbers(part.weight)) if less
        ]
        simpler += [part._replace(owner=owner) for owner in range(len(columns)) if part.moves]
        for player, x in enumerate(part.payoffs):
            for less in (*(n if x > 0 else -n for n in smaller_numbers(abs(int(x)))), abs(int(x))):
                payoffs = (*part.payoffs[:player], less, *part.payoffs[player + 1 :])
                simpler.append(part._replace(payoffs=payoffs))
        yield from ([*tree[:at], each, *tree[at + 1 :]] for each in simpler if each != part)
