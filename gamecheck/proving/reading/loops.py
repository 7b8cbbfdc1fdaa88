"""Reads a loop: unrolled if its length is fixed, and else as a sum, a maximum or a recursion."""

import ast
from collections.abc import Callable

from ...logic import kernel
from ...logic.kernel import BOOL, INT, Term, variables
from ...logic.vocabulary import KERNEL
from ...theorems.nimsum.definitions import xor
from .collecting import CollectingReader, lists_changed_by
from .folds import ALL, ANY, MAX, MIN, PRODUCT, SUM, XOR, Operation, fold, has_items
from .frames import Closure, Frame, assigned_in
from .generated import Generated, parameters
from .operators import collection
from .statements import Exit
from .terms import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    apply,
    both,
    call,
    choice,
    is_a,
    negation,
    part,
    real,
    replaced,
)
from .values import Each, Number, One, Unreadable, Value, fresh, plain_term, renamed, terms_in

Step = tuple[Operation, Term, Term]
"""A round combines the running value with this term, under this condition."""


class LoopReader(CollectingReader):
    def loop(self, statement: ast.For | ast.While, frame: Frame) -> Exit:
        collects = bool(lists_changed_by(statement.body, frame))
        if isinstance(statement, ast.While):
            (self.collect_while if collects else self._while)(statement, frame)
            return Exit()
        if any(isinstance(each, ast.Subscript) for each in ast.walk(statement.target)):
            raise Unreadable("has an item of a list as its loop's name")
        source = collection(self.context, self.value(statement.iter, frame))
        # A generator looks its names up in each round, when the loop may have changed them.
        seen = {each.id for each in ast.walk(statement.iter) if isinstance(each, ast.Name)}
        changed = {*assigned_in([statement.target, *statement.body]), *frame.unshared}
        is_lazy = any(
            isinstance(x, ast.GeneratorExp | ast.Lambda) for x in ast.walk(statement.iter)
        )
        calls_back = any(
            isinstance(getattr(x, "thing", None), Closure) for x in frame.names.values()
        )
        if source.kind == "iterator" and ((is_lazy and seen & changed) or calls_back):
            raise Unreadable("loops over a generator, whose names the loop may change")
        done = Exit()
        if collects and source.fixed is None:
            self.collect(statement.target, source, statement.body, frame)
            return done
        for each in source.parts:
            if done.goes_on is not FALSE:
                with self.context.only_if(done.goes_on):
                    done = done.then(self._rounds(statement, each, frame))
        return done

    def _rounds(self, statement: ast.For, each: One | Each, frame: Frame) -> Exit:
        if isinstance(each, One) and each.condition is TRUE:
            self.assign(statement.target, each.value, frame)
            return self.run(statement.body, frame)
        if not isinstance(each, Each) or len(each.parts) != 1 or not isinstance(each.parts[0], One):
            raise Unreadable("loops over a collection that is put together in too many ways")
        element = fresh(each.element.sort)
        (inner,) = renamed(each.parts, lambda term: replaced(term, {each.element: element}))
        assert isinstance(inner, One)

        def one_round() -> Exit:
            with self.context.only_if(inner.condition):
                self.assign(statement.target, inner.value, frame)
                return self.run(statement.body, frame)

        state, duties, done = self._symbolic_round(
            [statement.target, *statement.body], frame, one_round
        )
        state = {
            name: (before, old, choice(inner.condition, new, old))
            for name, (before, old, new) in state.items()
        }
        running = {old for _, old, _ in state.values()}

        def over(operation: Operation, condition: Term, term: Term) -> tuple[Term, Term]:
            parts = (Each(each.source, each.over, element, (One(condition, Number(term)),)),)
            return fold(operation, parts, plain_term), has_items(parts)

        if done.value is not None:
            if state or {element} & set(variables(*terms_in(done.value))):
                raise Unreadable("returns from a loop something that depends on the round")
            self.context.require(over(ALL, TRUE, both(*duties))[0])
            returns = over(ANY, inner.condition, done.returns)[0]
            return Exit(negation(returns), returns, done.value)
        steps = {name: _step_of(old, new, running) for name, (_, old, new) in state.items()}
        # A nim-sum of natural numbers stays natural, so that duty is needed only at the start.
        stays = {
            apply("<=", ZERO, state[name][1]): TRUE
            for name, step in steps.items()
            if step and step[0] is XOR
        }
        lighter = replaced(both(*duties), stays)
        if None in steps.values() or running & set(variables(lighter)):
            self._as_a_recursion(each, element, state, both(*duties), frame)
            return Exit()
        self.context.require(over(ALL, TRUE, lighter)[0])
        for name, step in steps.items():
            assert step is not None
            operation, condition, term = step
            before, (total, is_there) = state[name][0], over(operation, condition, term)
            if operation is XOR:
                self.context.require(
                    both(
                        apply("<=", ZERO, before), over(ALL, condition, apply("<=", ZERO, term))[0]
                    )
                )
            after = total if before is operation.unit else operation.combine(before, total)
            frame.names[name] = Number(after if operation.unit else choice(is_there, after, before))
        return Exit()

    def _symbolic_round(
        self, nodes: list[ast.stmt | ast.expr], frame: Frame, one_round: Callable[[], Exit]
    ) -> tuple[dict[str, tuple[Term, Term, Term]], list[Term], Exit]:
        """For each running number: its value before the loop, and before and after some round.

        Every other name that the loop assigns has no value at the start of a round, or after it.
        """
        changed = assigned_in(nodes)
        targets = assigned_in([node for node in nodes if isinstance(node, ast.expr)])
        start = {
            n: v.term
            for n in changed
            if n not in targets and isinstance(v := frame.names.get(n), Number)
        }
        outside = {name: value for name, value in frame.names.items() if name not in changed}
        for _ in range(len(start) + 1):
            olds = {name: fresh(term.sort) for name, term in start.items()}
            frame.names = outside | {name: Number(old) for name, old in olds.items()}
            with self.context.apart() as duties:
                done = one_round()
            news: dict[str, Value | None] = {name: frame.names.get(name) for name in start}
            terms = {name: new.term for name, new in news.items() if isinstance(new, Number)}
            if len(terms) < len(start) or any(
                (terms[n].sort == BOOL) != (start[n].sort == BOOL) for n in start
            ):
                raise Unreadable("changes a name from one kind of value to another")
            widened = {
                name: real(start[name])
                for name in start
                if (start[name].sort, terms[name].sort) == (INT, kernel.REAL)
            }
            if not widened:
                break
            start |= widened
        frame.names = outside
        return (
            {
                n: (start[n], olds[n], real(terms[n]) if start[n].sort == kernel.REAL else terms[n])
                for n in start
            },
            duties,
            done,
        )

    def _as_a_recursion(
        self,
        each: Each,
        element: Term,
        state: dict[str, tuple[Term, Term, Term]],
        duty: Term,
        frame: Frame,
    ) -> None:
        if each.source == "list":
            cursor = fresh(each.over[0].sort)
            goes_on, current, following = (
                part(cursor, "is_cons"),
                part(cursor, "head"),
                part(cursor, "tail"),
            )
            measure = cursor
        elif each.source == "range":
            cursor = current = fresh(INT)
            goes_on, following = apply("<", cursor, each.over[1]), apply("+", cursor, ONE)
            measure = apply("-", each.over[1], cursor)
        else:
            raise Unreadable("goes through a tree in a way that is no sum, product or maximum")
        here = {element: current}
        rounds = {
            name: (before, old, replaced(new, here)) for name, (before, old, new) in state.items()
        }
        self._define_rounds(
            {"": (each.over[0], cursor, following), **rounds},
            goes_on,
            replaced(duty, here),
            measure,
            frame,
        )

    def _while(self, statement: ast.While, frame: Frame) -> None:
        tests: list[Term] = []

        def one_round() -> Exit:
            tests.append(self.condition(statement.test, frame).term)
            with self.context.only_if(tests[-1]):
                return self.run(statement.body, frame)

        state, duties, done = self._symbolic_round(list(statement.body), frame, one_round)
        tested = [
            old for _, old, _ in state.values() if old.sort == INT and old in variables(tests[-1])
        ]
        if done.value is not None or not tested:
            raise Unreadable("returns from the loop, or tests no whole number that it changes")
        measure = tested[0]
        for old in tested[1:]:
            measure = apply("+", measure, old)
        if is_a("<", test := tests[-1]) or is_a("<=", test):
            low, high = test.arguments
            if low.sort == INT:
                measure = apply("+", apply("-", high, low), ONE if is_a("<=", test) else ZERO)
        # It is a duty that each round lowers the measure. Where none is done, the loop is cut off.
        lowers = KERNEL.smaller(
            replaced(measure, {old: new for _, old, new in state.values()}), measure
        )
        always = both(*duties, choice(tests[-1], lowers, TRUE))
        self._define_rounds(
            state, both(tests[-1], lowers), always, measure, frame, at_the_end=always
        )

    def _define_rounds(
        self,
        state: dict[str, tuple[Term, Term, Term]],
        goes_on: Term,
        duty: Term,
        measure: Term,
        frame: Frame,
        at_the_end: Term = TRUE,
    ) -> None:
        befores, olds, news = zip(*state.values(), strict=True)
        free = [v for v in variables(goes_on, duty, measure, *news) if v not in olds]
        labels = [*(name or "rest" for name in state), *("p" for _ in free)]
        plain = dict(zip([*olds, *free], parameters(labels, [*olds, *free]), strict=True))

        def define(name: str, last: Term, step: Callable[[Term], Term]) -> Term:
            made = Generated(name, list(plain.values()), last.sort)
            body = choice(goes_on, step(call(made, *news, *free)), last)
            made.means(replaced(body, plain), replaced(measure, plain))
            return call(made, *befores, *free)

        if duty is not TRUE:
            self.context.require(
                define("loop_is_safe", at_the_end, lambda later: both(duty, later))
            )
        for name, old in zip(state, olds, strict=True):
            if name:
                frame.names[name] = Number(define(f"{name}_after_loop", old, lambda later: later))


def _step_of(old: Term, new: Term, running: set[Term]) -> Step | None:
    def is_plain(*terms: Term) -> bool:
        return not running & set(variables(*terms))

    if is_a("ite", new):
        test, then, otherwise = new.arguments
        for operation in (MAX, MIN) if new.sort != BOOL else ():
            for other in (then, otherwise):
                if is_plain(other) and new in (
                    operation.combine(old, other),
                    operation.combine(other, old),
                ):
                    return operation, TRUE, other
        for condition, changed, kept in (
            (test, then, otherwise),
            (negation(test), otherwise, then),
        ):
            if kept is old and is_plain(test) and (step := _step_of(old, changed, running)):
                return step[0], both(condition, step[1]), step[2]
        return None
    operations = {"+": SUM, "*": PRODUCT, "and": ALL, "or": ANY, xor.inner.name: XOR}
    others = [each for each in new.arguments if each is not old]
    if len(new.arguments) == 2 and len(others) == 1 and is_plain(*others):
        if is_a("-", new) and new.arguments[0] is old:
            return SUM, TRUE, apply("-", ZERO, others[0])
        if new.name in operations:
            return operations[new.name], TRUE, others[0]
    return None
