"""Combines two rows of pixels, eight at a time, inside a kernel. numba's own loops take three times as long.

A row is an address, and a pixel is the bytes blue, green, red and alpha.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

WIDE = 8  # pixels
Lanes = Any  # a vector of 16-bit numbers, each holding one channel of one pixel


class _Sums:
    """Arithmetic on lanes, written out as LLVM's instructions."""

    def __init__(self, builder: Any, pixels: int) -> None:
        self.do, self._count = builder, 2 * pixels
        self.kind = ir.VectorType(ir.IntType(16), self._count)

    def all(self, number: int) -> Lanes:
        return ir.Constant(self.kind, [number] * self._count)

    def picked(self, lanes: Lanes, which: Callable[[int], int]) -> Lanes:
        order = ir.Constant(ir.VectorType(ir.IntType(32), self._count), list(map(which, range(self._count))))
        return self.do.shuffle_vector(lanes, lanes, order)

    def repeated(self, number: Any) -> Lanes:
        first = self.do.insert_element(self.all(0), self.do.trunc(number, ir.IntType(16)), ir.IntType(32)(0))
        return self.picked(first, lambda _: 0)

    def share(self, byte: Lanes) -> Lanes:
        """From 255ths to 256ths."""
        return self.do.add(byte, self.down(byte, 7))

    def down(self, lanes: Lanes, bits: int = 8) -> Lanes:
        return self.do.lshr(lanes, self.all(bits))


def _blend(sums: _Sums, under: Lanes, over: Lanes, alpha: Lanes, share: Lanes) -> Lanes:
    return _mix(sums, under, over, alpha, sums.share(sums.down(sums.do.mul(alpha, share))))


def _mix(sums: _Sums, under: Lanes, over: Lanes, alpha: Lanes, share: Lanes) -> Lanes:
    do = sums.do
    return sums.down(do.add(do.add(do.shl(under, sums.all(8)), sums.all(128)), do.mul(do.sub(over, under), share)))


def _add(sums: _Sums, under: Lanes, over: Lanes, alpha: Lanes, share: Lanes) -> Lanes:
    total, most = sums.do.add(under, over), sums.all(255)
    return sums.do.select(sums.do.icmp_unsigned("<", total, most), total, most)


def _multiply(sums: _Sums, under: Lanes, over: Lanes, alpha: Lanes, share: Lanes) -> Lanes:
    return sums.down(sums.do.add(sums.do.mul(under, over), sums.all(255)))


def _copy(sums: _Sums, under: Lanes, over: Lanes, alpha: Lanes, share: Lanes) -> Lanes:
    return over


def _rowwise(
    combine: Callable[[_Sums, Lanes, Lanes, Lanes, Lanes], Lanes],
) -> Callable[[int, int, int, int, int], None]:
    """Makes a function of (target, under, over, pixels, share in 256ths). The target may be the row under."""

    def write(context: object, do: Any, signature: object, arguments: list[Any]) -> None:
        target, under, over, count, share = arguments
        number = count.type

        def at(row: Any, index: Any, sums: _Sums) -> Any:
            return do.inttoptr(do.add(row, do.mul(index, number(4))), sums.kind.as_pointer())

        def combined(index: Any, sums: _Sums) -> Lanes:
            both = [do.load(at(row, index, sums), align=4) for row in (under, over)]
            blue_red, green_alpha = [do.and_(it, sums.all(255)) for it in both], [sums.down(it) for it in both]
            rest = sums.picked(green_alpha[1], lambda lane: lane | 1), sums.repeated(share)
            low, high = (combine(sums, first, second, *rest) for first, second in (blue_red, green_alpha))
            return do.or_(low, do.shl(high, sums.all(8)))

        def run(end: Any, pixels: int) -> None:
            sums = _Sums(do, pixels)
            with cgutils.for_range_slice(do, number(0), end, number(pixels)) as (index, _):
                do.store(combined(index, sums), at(target, index, sums), align=4)

        with do.if_else(do.icmp_signed("<", count, number(WIDE))) as (short, long):
            with short:
                run(count, 1)
            with long:  # the last eight overlap those before, so they are worked out first and stored last
                end, sums = do.sub(count, number(WIDE)), _Sums(do, WIDE)
                last = combined(end, sums)
                run(end, WIDE)
                do.store(last, at(target, end, sums), align=4)

    def row(typing: object, target: int, under: int, over: int, count: int, share: int) -> Any:
        return types.void(*[types.int64] * 5), write

    return intrinsic(row)  # type: ignore[no-any-return]


blend, mix, add, multiply, copy = map(_rowwise, (_blend, _mix, _add, _multiply, _copy))


@intrinsic  # type: ignore[untyped-decorator]
def pointer(typing: object, address: int) -> Any:
    """To the pixel at an address."""
    kind = types.CPointer(types.uint32)
    return kind(types.int64), lambda context, do, _, given: do.inttoptr(given[0], context.get_value_type(kind))


@intrinsic  # type: ignore[untyped-decorator]
def fetch(typing: object, address: int) -> Any:
    """Start to bring what is there into the cache. Any address will do."""

    def write(context: object, do: Any, signature: object, given: list[Any]) -> None:
        number, place = ir.IntType(32), ir.IntType(8).as_pointer()
        kind = ir.FunctionType(ir.VoidType(), [place, number, number, number])
        function = cgutils.get_or_insert_function(do.module, kind, "llvm.prefetch.p0")
        do.call(function, [do.inttoptr(given[0], place), number(0), number(2), number(1)])

    return types.void(types.int64), write
