package io.trinoretention.plugin.tablefunction;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.AnalysisType;
import io.trinoretention.core.analysis.registry.AnalysisRegistry;

import java.util.Map;

import static java.util.Objects.requireNonNull;

/**
 * Carries a spec to the workers as the JSON of its record components. The server's Jackson cannot load a plugin class by name,
 * so the record class is resolved here, through the registry.
 */
public final class AnalysisSpecHandle
{
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .addModules(new Jdk8Module(), new JavaTimeModule())
            // excludes getters that are not record components
            .enable(MapperFeature.REQUIRE_SETTERS_FOR_GETTERS)
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            .build();

    private final AnalysisSpec spec;

    public AnalysisSpecHandle(AnalysisSpec spec)
    {
        this.spec = requireNonNull(spec, "spec is null");
    }

    @JsonCreator
    public static AnalysisSpecHandle fromJson(@JsonProperty("analysisName") String analysisName, @JsonProperty("components") Map<String, Object> components)
    {
        AnalysisType<?> type = AnalysisRegistry.findType(analysisName)
                .orElseThrow(() -> new IllegalArgumentException("Unknown analysis: " + analysisName));
        return new AnalysisSpecHandle(MAPPER.convertValue(components, type.specClass()));
    }

    @JsonProperty
    public String getAnalysisName()
    {
        return spec.getType().name();
    }

    @JsonProperty
    public Map<String, Object> getComponents()
    {
        return MAPPER.convertValue(spec, new TypeReference<>() {});
    }

    AnalysisSpec getSpec()
    {
        return spec;
    }

    @Override
    public String toString()
    {
        return spec.toString();
    }
}
