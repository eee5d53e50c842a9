package io.trinoretention.plugin;

import io.trino.spi.connector.ConnectorTransactionHandle;

public enum RetentionTransactionHandle
        implements ConnectorTransactionHandle
{
    INSTANCE
}
