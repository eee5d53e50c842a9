-- Merges the rows of many loads into few. Run it weekly, or after each load. It changes no result.
-- The MERGE deletes exactly the rows that it has merged, in one commit, so a load at the same time is never lost.

MERGE INTO iceberg.cohorts.activity_store stored
USING (
    SELECT old_row_id, shard, is_start, is_return, if(old_row_id IS NULL, activity) AS activity
    FROM (
        SELECT
            array_agg(row_id) AS row_ids, shard, is_start, is_return,
            retention_merge(activity) AS activity
        FROM iceberg.cohorts.activity_store
        GROUP BY shard, is_start, is_return
        HAVING count(*) > 1
    )
    -- a row for each one to delete, and one without an id to insert
    CROSS JOIN UNNEST(row_ids || ARRAY[CAST(NULL AS varchar)]) AS ids (old_row_id)
) merged
ON stored.row_id = merged.old_row_id
WHEN MATCHED THEN DELETE
WHEN NOT MATCHED THEN INSERT VALUES (CAST(uuid() AS varchar), merged.shard, merged.is_start, merged.is_return, merged.activity);

ALTER TABLE iceberg.cohorts.activity_store EXECUTE optimize;
ALTER TABLE iceberg.cohorts.activity_store EXECUTE expire_snapshots(retention_threshold => '7d');
