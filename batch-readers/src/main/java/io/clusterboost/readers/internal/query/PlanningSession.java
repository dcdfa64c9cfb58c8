package io.clusterboost.readers.internal.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.jdbc.internal.connections.SessionZone;
import io.clusterboost.jdbc.internal.connections.ThreadRouting;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.mapping.internal.text.StoredText;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * When and where a table or a query was planned, so that every node reads it as the planning one would have. It follows
 * the rest of a plan's settings, where release 0.1.0 does not look.
 *
 * @param place tells one tenant's plans from another's
 * @param zone that of the planning session; empty if there is none to keep to
 * @param clock the database's time; null if the user's SQL does not ask for it
 * @param workTable where the rows have been copied to, to be read in their place
 */
public record PlanningSession(
        String place, String zone, @Nullable Instant clock, Optional<WorkTable> workTable) {

    private static final String MARK = " @";

    public static PlanningSession now(JdbcOptions options, String usersSql) {
        Sql sql = new Sql(options.dataSource);
        Instant clock = sql.dialect().surroundings().clocks().occurIn(usersSql)
                ? sql.dialect().surroundings().now(sql)
                : null;
        return new PlanningSession(
                "" + ThreadRouting.place(options.dataSource).hashCode(), SessionZone.of(sql), clock, Optional.empty());
    }

    public static PlanningSession in(String settings) {
        String tail = tailOf(settings);
        if (tail.isEmpty()) {
            return new PlanningSession("", "", null, Optional.empty());
        }
        List<String> tokens = StoredText.split(URLDecoder.decode(tail.substring(MARK.length()), UTF_8));
        return new PlanningSession(
                tokens.get(0),
                tokens.get(1),
                tokens.get(2).isEmpty() ? null : Instant.parse(tokens.get(2)),
                WorkTable.in(tokens.subList(3, tokens.size())));
    }

    public PlanningSession reading(WorkTable table) {
        return new PlanningSession(place, zone, clock, Optional.of(table));
    }

    /** The part that planning again would give too. */
    public static String headOf(String settings) {
        return settings.substring(0, settings.length() - tailOf(settings).length());
    }

    public static String tailOf(String settings) {
        int start = settings.lastIndexOf(MARK);
        return start < 0 ? "" : settings.substring(start);
    }

    public String after(String head) {
        List<String> tokens = Stream.concat(
                        Stream.of(place, zone, Objects.toString(clock, "")),
                        workTable.stream().flatMap(WorkTable::tokens))
                .toList();
        return head + MARK + URLEncoder.encode(StoredText.join(tokens), UTF_8);
    }

    /** The options with the clock stopped, and with sessions in the plan's zone. */
    public JdbcOptions applyTo(JdbcOptions options) {
        Sql sql = new Sql(options.dataSource);
        DataSource inZone =
                SessionZone.toward(zone, sql).map(SessionZone::dataSource).orElse(options.dataSource);
        return options.rewritten(inZone, text -> stopClock(text, sql));
    }

    public String stopClock(String text, Sql sql) {
        return clock == null ? text : sql.dialect().surroundings().clocks().stoppedAt(clock, text);
    }
}
