package io.clusterboost.readers;

import io.clusterboost.mapping.BadValueException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;

/** What one column's values say about its convention. */
final class Evidence {

    private final Spelling spelling;
    private final CsvDialect dialect;
    private final boolean whole;

    // Each counts up for the spelling's one convention, and down for the other.
    private long byForm;
    private long byType;

    private boolean customary = true;
    private @Nullable String doubt;
    private long doubtLine;

    Evidence(Spelling spelling, Class<?> type, CsvDialect dialect) {
        this.spelling = spelling;
        this.dialect = dialect;
        this.whole = Spelling.WHOLE.contains(ClassUtils.resolvePrimitiveIfNecessary(type));
    }

    void add(String text, long line) {
        String one = spelling.read(text, spelling.one);
        String other = spelling.read(text, spelling.other);
        if (one == null || other == null) {
            byForm += (one != null ? 1 : 0) - (other != null ? 1 : 0);
        } else if (!one.equals(other)) {
            customary &= spelling.isCustomary(text, dialect);
            byType += whole ? Boolean.compare(NumberText.isWhole(one), NumberText.isWhole(other)) : 0;
            if (doubt == null) {
                doubt = BadValueException.show(text) + " could be " + shortened(one) + " or " + shortened(other)
                        + ", and no value in the column settles it. " + spelling.remedy;
                doubtLine = line;
            }
        }
    }

    /** By the values that have only one reading; failing that by custom, and then by what the target can hold. */
    Convention verdict() {
        // 1.000 between commas, wanted as a whole number, is a thousand as likely as it is one.
        boolean byCustom = doubt != null && customary && !(whole && byType == 0);
        long votes = byForm != 0 ? byForm : byCustom ? 1 : byType;
        return votes == 0 ? Convention.OPEN : votes > 0 ? spelling.one : spelling.other;
    }

    /** The first value with two readings, as the end of a message that begins with the file. */
    Optional<String> doubt(String column) {
        return Optional.ofNullable(doubt).map(problem -> ", line " + doubtLine + ", column " + column + ": " + problem);
    }

    private static String shortened(String reading) {
        return reading.replaceFirst("T00:00$", "");
    }
}
