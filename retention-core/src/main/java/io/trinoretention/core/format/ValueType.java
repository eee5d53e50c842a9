package io.trinoretention.core.format;

import static java.util.Objects.requireNonNull;

/**
 * The header fields that apply to all users of a value.
 */
public record ValueType(ValueContent content, IdKind idKind, Resolution resolution)
{
    public ValueType
    {
        requireNonNull(content, "content is null");
        requireNonNull(idKind, "idKind is null");
        requireNonNull(resolution, "resolution is null");
    }

    /**
     * Returns the type of the merge of two values, which has the coarser of their resolutions.
     */
    public ValueType merge(ValueType other)
    {
        other.content.checkEquals(content, content == ValueContent.ACTIVITY ? "A merge with activity" : "A merge with amounts");
        idKind.checkEquals(other.idKind);
        return resolution == resolution.getCoarser(other.resolution) ? this : other;
    }
}
