package io.trinoretention.core.store.plan;

import com.google.common.base.Splitter;
import io.trinoretention.core.RetentionException;
import io.trinoretention.core.store.event.PartitionIds;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static io.trinoretention.core.RetentionException.invalidArgument;
import static io.trinoretention.core.SqlText.quoteValue;
import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Locale.ENGLISH;

/**
 * Partitions that an operator asks to reload.
 *
 * @param tableFlag empty for both tables
 */
public record ReloadRange(long firstDay, long lastDay, Optional<Boolean> tableFlag)
{
    private static final String UNDATED = "undated";
    private static final String DATE = "([-+]?\\d{4,7}-\\d\\d-\\d\\d)";
    private static final Pattern SYNTAX = Pattern.compile("(?:%s|%s(?:\\.\\.%2$s)?)(?::(true|false))?".formatted(UNDATED, DATE));

    /**
     * Parses comma-separated ranges such as {@code 2024-03-02}, {@code 2024-03-02..2024-03-09:true} and {@code undated}.
     */
    public static List<ReloadRange> parseList(String text)
    {
        return Splitter.on(',').trimResults().splitToStream(text).map(ReloadRange::parse).toList();
    }

    /**
     * Returns the fewest ranges that cover exactly {@code partitionIds}.
     */
    static List<ReloadRange> cover(Collection<Long> partitionIds, boolean hasTableFlag)
    {
        List<ReloadRange> ranges = new ArrayList<>();
        for (long partitionId : partitionIds.stream().sorted(comparing(PartitionIds::getTableFlag).thenComparing(naturalOrder())).toList()) {
            long day = PartitionIds.getDay(partitionId);
            Optional<Boolean> tableFlag = Optional.of(PartitionIds.getTableFlag(partitionId)).filter(flag -> hasTableFlag);
            long firstDay = day;
            if (!ranges.isEmpty() && ranges.get(ranges.size() - 1).isFollowedBy(day, tableFlag)) {
                firstDay = ranges.remove(ranges.size() - 1).firstDay();
            }
            ranges.add(new ReloadRange(firstDay, day, tableFlag));
        }
        return ranges;
    }

    public boolean contains(long partitionId)
    {
        long day = PartitionIds.getDay(partitionId);
        boolean isInRange = day == PartitionIds.UNDATED ? isUndated() : day >= firstDay && day <= lastDay;
        return isInRange && tableFlag.map(flag -> flag == PartitionIds.getTableFlag(partitionId)).orElse(true);
    }

    public boolean isUndated()
    {
        return firstDay == PartitionIds.UNDATED && lastDay == PartitionIds.UNDATED;
    }

    @Override
    public String toString()
    {
        String days = isUndated() ? UNDATED : LocalDate.ofEpochDay(firstDay) + (lastDay == firstDay ? "" : ".." + LocalDate.ofEpochDay(lastDay));
        return days + tableFlag.map(flag -> ":" + flag).orElse("");
    }

    static ReloadRange parse(String text)
    {
        Matcher matcher = SYNTAX.matcher(text.toLowerCase(ENGLISH));
        if (!matcher.matches()) {
            throw syntaxException(text);
        }
        Optional<Boolean> tableFlag = Optional.ofNullable(matcher.group(3)).map(Boolean::parseBoolean);
        if (matcher.group(1) == null) {
            return new ReloadRange(PartitionIds.UNDATED, PartitionIds.UNDATED, tableFlag);
        }
        try {
            long firstDay = LocalDate.parse(matcher.group(1)).toEpochDay();
            long lastDay = matcher.group(2) == null ? firstDay : LocalDate.parse(matcher.group(2)).toEpochDay();
            if (lastDay < firstDay) {
                throw invalidArgument("A range of reload must not end before it starts, but is " + quoteValue(text));
            }
            return new ReloadRange(firstDay, lastDay, tableFlag);
        }
        catch (DateTimeException e) {
            throw syntaxException(text);
        }
    }

    private boolean isFollowedBy(long day, Optional<Boolean> otherTableFlag)
    {
        return lastDay + 1 == day && tableFlag.equals(otherTableFlag) && !isUndated() && day != PartitionIds.UNDATED;
    }

    private static RetentionException syntaxException(String text)
    {
        return invalidArgument(("reload must be a day such as 2024-03-02, a range such as 2024-03-02..2024-03-09, or undated, but is %s. " +
                "With table_flag, :true or :false after it selects one table").formatted(quoteValue(text)));
    }
}
