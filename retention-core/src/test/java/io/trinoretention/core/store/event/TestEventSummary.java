package io.trinoretention.core.store.event;

import com.google.common.io.Resources;
import io.trinoretention.core.store.event.EventSummary.NameStatistics;
import org.junit.jupiter.api.Test;

import java.io.IOException;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestEventSummary
{
    @Test
    void testVersion1()
            throws IOException
    {
        byte[] goldenBytes = Resources.toByteArray(Resources.getResource("event-summary-1/two-names.bin"));
        EventSummary summary = EventSummary.deserialize(goldenBytes);
        assertThat(summary.getStatistics()).containsExactly(
                new NameStatistics("open", 300, 7, -25567, 19783, false),
                new NameStatistics("支付", 2, 1, 19783, 19790, true));
        assertThat(summary.serialize()).isEqualTo(goldenBytes);
    }

    @Test
    void testOnlyLiveNamesAreLimited()
    {
        EventSummary summary = new EventSummary();
        for (int index = 0; index < 1500; index++) {
            summary.add(new NameStatistics("name " + index, 1, 1, 5, 5, index < 1000));
        }
        summary.mergeFrom(summary.serialize());
        assertThat(summary.getStatistics()).hasSize(1500).allMatch(name -> name.eventCount() == 2);
        assertThatThrownBy(() -> summary.add(new NameStatistics("name 1000", 1, 1, 9, 9, true))).hasMessageContaining("more than 1,000 different values");
    }
}
