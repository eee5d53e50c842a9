package io.trinoretention.plugin.tablefunction;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.trino.spi.function.table.ConnectorTableFunction;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.AnalysisType;
import io.trinoretention.core.analysis.registry.AnalysisRegistry;
import io.trinoretention.core.oracle.RandomCase;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

final class TestTableFunctions
{
    @Test
    void testFunctionsDerivedFromRegistry()
    {
        assertThat(TableFunctions.createAnalysisFunctions())
                .extracting(ConnectorTableFunction::getName)
                .containsExactlyInAnyOrder(
                        "retention",
                        "retention_by_shard",
                        "forecast",
                        "growth",
                        "growth_by_shard",
                        "internal_revenue_by_shard",
                        "predictors",
                        "predictors_by_shard",
                        "merge_shards",
                        "members",
                        "members_by_shard",
                        "internal_members",
                        "internal_users");
    }

    @Test
    void testSpecHandleJsonRoundTrip()
            throws JsonProcessingException
    {
        // without modules, so that the handle depends on no configuration of the server's mapper
        ObjectMapper mapper = new ObjectMapper();
        for (AnalysisType<?> type : AnalysisRegistry.getTypes()) {
            for (AnalysisSpec spec : RandomCase.generateSpecs(type)) {
                String json = mapper.writeValueAsString(new AnalysisSpecHandle(spec));
                assertThat(mapper.readValue(json, AnalysisSpecHandle.class).getSpec()).as(json).isEqualTo(spec);
            }
        }
    }
}
