package io.clusterboost.readers;

import io.clusterboost.jdbc.internal.batch.TimingLog;
import io.clusterboost.jdbc.internal.batch.TimingLog.Figures;
import io.clusterboost.jdbc.internal.batch.TimingLog.Sample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Sums up any number of fetches in constant memory, small enough to commit with a checkpoint. Not thread-safe. */
public final class PageLog {

    /** The key in a step's execution context under which {@link #summary} is kept for the job's report. */
    public static final String CONTEXT_KEY = "clusterboost.pages";

    /** Coarse buckets keep a checkpoint short, which holds each as its power of this ratio. */
    private static final double BUCKET_RATIO = 1.2;

    private final TimingLog pages = new TimingLog(micros -> microsOf(powerOf(micros)));

    /** Records one fetch. A fetch that found no row only proves the end of the input, and is not a page. */
    public PageLog add(int rows, long nanos) {
        if (rows > 0) {
            pages.add(rows, Math.max(1, nanos / 1000));
        }
        return this;
    }

    /** Appends another log's pages, numbered on from this one's. */
    public PageLog addAll(PageLog later) {
        pages.addAll(later.pages.figures());
        return this;
    }

    /**
     * The figures in plain types: {@code count} and {@code micros} as numbers, {@code first} and {@code slowest} as
     * lists of page number, rows and microseconds, and {@code histogram} as lists of microseconds, within 10%, and
     * pages.
     */
    public Map<String, Object> summary() {
        return pages.figures().summary();
    }

    public String encode() {
        Figures all = pages.figures();
        StringJoiner text = new StringJoiner(",")
                .add(all.count() + "," + all.micros() + "," + all.first().size() + ","
                        + all.slowest().size());
        all.first().forEach(page -> text.add(encode(page)));
        all.slowest().forEach(page -> text.add(encode(page)));
        all.histogram().forEach((micros, count) -> text.add(powerOf(micros) + "," + count));
        return text.toString();
    }

    /** The log that gave this text; an empty one for null. */
    public static PageLog decode(@Nullable String text) {
        PageLog log = new PageLog();
        if (text != null) {
            long[] n = Arrays.stream(text.split(",")).mapToLong(Long::parseLong).toArray();
            Figures all = new Figures(n[0], n[1], new ArrayList<>(), new ArrayList<>(), new TreeMap<>());
            int at = 4;
            for (int page = 0; page < n[2] + n[3]; page++, at += 3) {
                (page < n[2] ? all.first() : all.slowest()).add(new Sample(n[at], n[at + 1], n[at + 2]));
            }
            for (; at < n.length; at += 2) {
                all.histogram().merge(microsOf(n[at]), n[at + 1], Long::sum);
            }
            log.pages.addAll(all);
        }
        return log;
    }

    private static String encode(Sample page) {
        return page.number() + "," + page.records() + "," + page.micros();
    }

    private static long powerOf(long micros) {
        return Math.round(Math.log((double) micros) / Math.log(BUCKET_RATIO));
    }

    private static long microsOf(long power) {
        return Math.round(Math.pow(BUCKET_RATIO, (double) power));
    }
}
