package io.trinoretention.plugin.tablefunction;

import io.trino.spi.TrinoException;
import io.trino.spi.block.Block;
import io.trino.spi.block.SqlRow;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeOperators;

import java.lang.invoke.MethodHandle;
import java.util.List;

import static com.google.common.base.Throwables.throwIfUnchecked;
import static io.trino.spi.StandardErrorCode.GENERIC_INTERNAL_ERROR;
import static io.trino.spi.function.InvocationConvention.InvocationArgumentConvention.BLOCK_POSITION_NOT_NULL;
import static io.trino.spi.function.InvocationConvention.InvocationReturnConvention.FAIL_ON_NULL;
import static io.trino.spi.function.InvocationConvention.simpleConvention;

/**
 * Hashes and compares the values of one type, with NULL last at every nesting level.
 * Rows and arrays are compared element by element, because Trino 476 cannot compare those that contain NULL.
 */
final class BlockComparator
{
    private final Type type;
    private final List<BlockComparator> nestedComparators;
    private final MethodHandle hashOperator;
    private final MethodHandle comparisonOperator;

    BlockComparator(Type type, TypeOperators operators)
    {
        this.type = type;
        this.nestedComparators = switch (type) {
            case RowType row -> row.getFields().stream().map(field -> new BlockComparator(field.getType(), operators)).toList();
            case ArrayType array -> List.of(new BlockComparator(array.getElementType(), operators));
            default -> List.of();
        };
        this.hashOperator = operators.getHashCodeOperator(type, simpleConvention(FAIL_ON_NULL, BLOCK_POSITION_NOT_NULL));
        this.comparisonOperator = operators.getComparisonUnorderedLastOperator(
                type,
                simpleConvention(FAIL_ON_NULL, BLOCK_POSITION_NOT_NULL, BLOCK_POSITION_NOT_NULL));
    }

    long computeHash(Block block, int position)
    {
        try {
            return (long) hashOperator.invokeExact(block, position);
        }
        catch (Throwable e) {
            throw toInternalError(e);
        }
    }

    int compare(Block left, int leftPosition, Block right, int rightPosition)
    {
        if (left.isNull(leftPosition) || right.isNull(rightPosition)) {
            return Boolean.compare(left.isNull(leftPosition), right.isNull(rightPosition));
        }
        if (type instanceof RowType row) {
            return compareRows(row.getObject(left, leftPosition), row.getObject(right, rightPosition));
        }
        if (type instanceof ArrayType array) {
            return compareArrays(array.getObject(left, leftPosition), array.getObject(right, rightPosition));
        }
        try {
            return Long.signum((long) comparisonOperator.invokeExact(left, leftPosition, right, rightPosition));
        }
        catch (Throwable e) {
            throw toInternalError(e);
        }
    }

    private int compareRows(SqlRow left, SqlRow right)
    {
        for (int field = 0; field < nestedComparators.size(); field++) {
            Block leftField = left.getRawFieldBlock(field);
            Block rightField = right.getRawFieldBlock(field);
            int result = nestedComparators.get(field).compare(leftField, left.getRawIndex(), rightField, right.getRawIndex());
            if (result != 0) {
                return result;
            }
        }
        return 0;
    }

    private int compareArrays(Block left, Block right)
    {
        for (int element = 0; element < Math.min(left.getPositionCount(), right.getPositionCount()); element++) {
            int result = nestedComparators.getFirst().compare(left, element, right, element);
            if (result != 0) {
                return result;
            }
        }
        return Integer.compare(left.getPositionCount(), right.getPositionCount());
    }

    private static TrinoException toInternalError(Throwable cause)
    {
        throwIfUnchecked(cause);
        return new TrinoException(GENERIC_INTERNAL_ERROR, cause);
    }
}
