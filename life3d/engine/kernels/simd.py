"""Several words as one number for numba, in as few of the processor's vectors as will hold them.

LLVM vectorises long loops itself, but on a few words its checks cost more than the work.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

STRIP, BLOCK = 8, 64  # The two sizes, in words.
Vector = Any  # Only compiled code has them. ^, &, |, -, << and >> work on each word.

_WORD, _INDEX = ir.IntType(64), ir.IntType(32)


class VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, count: int) -> None:
        self.count = count
        super().__init__(f"Vector{count}")


@register_model(VectorType)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: VectorType) -> None:
        super().__init__(manager, kind, ir.VectorType(_WORD, kind.count))


def _address(context: Any, builder: Any, array: Any, arguments: Any, kind: VectorType) -> Any:
    """The address of `words[index]`, the first two arguments. The words must be contiguous."""
    words = context.make_array(array)(context, builder, arguments[0])
    first = builder.gep(words.data, [arguments[1]])
    return builder.bitcast(first, context.get_value_type(kind).as_pointer())


def _loader(count: int) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, signature.args[0], arguments, VectorType(count))
        return builder.load(address, align=8)

    return intrinsic(lambda _typing, words, index: (VectorType(count)(words, types.int64), emit))


strip_at, block_at = _loader(STRIP), _loader(BLOCK)


def _store(_typing: Any, words: Any, index: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, words, arguments, vector), align=8)

    return types.void(words, types.int64, vector), emit


def _nonzero(_typing: Any, vector: Any) -> Any:
    """A bit for each word that is not zero."""

    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        flags = builder.icmp_unsigned("!=", arguments[0], arguments[0].type(None))
        return builder.zext(builder.bitcast(flags, ir.IntType(vector.count)), _WORD)

    return types.uint64(vector), emit


store, nonzero = intrinsic(_store), intrinsic(_nonzero)


def _llvm(name: str, gives_vector: bool) -> Any:
    """One of LLVM's own functions of a vector."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = ir.FunctionType(context.get_value_type(signature.return_type), [arguments[0].type])
        full_name = f"llvm.{name}.v{signature.args[0].count}i64"
        return builder.call(
            cgutils.get_or_insert_function(builder.module, kind, full_name), arguments
        )

    return intrinsic(
        lambda _typing, vector: ((vector if gives_vector else types.int64)(vector), emit)
    )


ones_in_each, total = _llvm("ctpop", True), _llvm("vector.reduce.add", False)


def _define(operation: Callable[..., Any], instruction: str) -> None:
    """A plain word on either side stands for itself in every place."""

    def result(left: Any, right: Any) -> Any:
        kinds = {left, right} - {types.uint64}
        return kinds.pop() if [type(kind) for kind in kinds] == [VectorType] else None

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        whole = context.get_value_type(signature.return_type)

        def spread(word: Any) -> Any:
            first = builder.insert_element(whole(None), word, _INDEX(0))
            return builder.shuffle_vector(first, first, ir.VectorType(_INDEX, whole.count)(None))

        return getattr(builder, instruction)(
            *(spread(a) if a.type == _WORD else a for a in arguments)
        )

    type_callable(operation)(lambda _context: result)
    for sides in (VectorType, VectorType), (VectorType, types.uint64), (types.uint64, VectorType):
        lower_builtin(operation, *sides)(emit)


_define(operator.xor, "xor")
_define(operator.and_, "and_")
_define(operator.or_, "or_")
_define(operator.sub, "sub")
_define(operator.lshift, "shl")
_define(operator.rshift, "lshr")
