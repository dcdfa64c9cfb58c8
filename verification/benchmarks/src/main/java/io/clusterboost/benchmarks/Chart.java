package io.clusterboost.benchmarks;

import io.clusterboost.harness.Options;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Draws the speed-ups of docs/reference/performance.md from its own table, so that no figure is typed twice. */
@SuppressWarnings("InlineFormatString") // The markup would hide the arithmetic.
final class Chart {

    /** A row that begins with the work, and ends with the ceiling and the speed against the peer. */
    private static final Pattern ROW = Pattern.compile("(?m)^\\| ([^|]+) \\|(?:[^|\n]*\\|){3} ([\\d.]+)x \\|$");

    private static final int LABELS = 280;
    private static final int PER_TIMES = 70;
    private static final int LINE = 24;

    private static final String PAGE = """
            <svg xmlns="http://www.w3.org/2000/svg" width="800" height="%1$d" font-family="sans-serif" font-size="13">
            <rect width="800" height="%1$d" fill="#fff"/>
            <text x="%2$d" y="16">Times as fast as the peer, whose own speed is the grey line.</text>
            %3$s<path d="M%4$d 24V%1$d" stroke="#888"/>
            </svg>
            """;

    private static final String BAR = """
            <g transform="translate(%d %d)"><text x="-8" y="13" text-anchor="end">%s</text>\
            <rect width="%.0f" height="16" fill="#2a7ab0"/>\
            <text x="%.0f" y="13">%s</text></g>
            """;

    private Chart() {}

    static void draw(Options options) throws IOException {
        Path page = Path.of(options.text("page", "../../docs/reference/performance.md"));
        List<MatchResult> rows = ROW.matcher(Files.readString(page)).results().toList();
        StringBuilder bars = new StringBuilder();
        for (int line = 0; line < rows.size(); line++) {
            MatchResult row = rows.get(line);
            double reached = Double.parseDouble(row.group(2)) * PER_TIMES;
            bars.append(String.format(
                    Locale.ROOT,
                    BAR,
                    LABELS,
                    32 + line * LINE,
                    row.group(1).replace("`", ""),
                    reached,
                    reached + 8,
                    row.group(2) + "x"));
        }
        Files.writeString(
                page.resolveSibling("performance.svg"),
                String.format(Locale.ROOT, PAGE, 32 + rows.size() * LINE, LABELS, bars, LABELS + PER_TIMES));
    }
}
