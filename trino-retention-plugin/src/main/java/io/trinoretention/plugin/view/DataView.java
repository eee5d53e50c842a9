package io.trinoretention.plugin.view;

import io.trinoretention.plugin.declaration.ResolvedSource;

/**
 * A view over the data of a declared source, with the same columns whether the data is live or stored.
 */
public interface DataView
{
    ViewQuery createQuery(ResolvedSource source, SourceData data);
}
