package io.clusterboost.readers.internal.file;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.readers.internal.blocks.Punctuation;
import io.clusterboost.readers.internal.values.Convention;
import io.clusterboost.readers.internal.values.NumberText;
import io.clusterboost.readers.internal.values.Spelling;

/** What one column's values say about its convention. */
final class ConventionEvidence {

    private final Spelling spelling;
    private final Punctuation dialect;
    private final boolean whole;

    // Each counts up for the spelling's one convention, and down for the other.
    private long byForm;
    private long byType;

    private boolean customary = true;

    /** The first line with two readings; 0 while there is none. */
    private long doubtLine;

    ConventionEvidence(Spelling spelling, Class<?> type, Punctuation dialect) {
        this.spelling = spelling;
        this.dialect = dialect;
        this.whole = Spelling.isWhole(type);
    }

    void add(String text, long line) {
        String one = spelling.read(text, spelling.one);
        String other = spelling.read(text, spelling.other);
        if (one == null || other == null) {
            byForm += (one != null ? 1 : 0) - (other != null ? 1 : 0);
        } else if (!one.equals(other)) {
            customary &= spelling.isCustomary(text, dialect);
            byType += whole ? Boolean.compare(NumberText.isWhole(one), NumberText.isWhole(other)) : 0;
            doubtLine = doubtLine > 0 ? doubtLine : line;
        }
    }

    /** By the values that have only one reading; failing that by custom, and then by what the target can hold. */
    Convention verdict() {
        // 1.000 between commas, wanted as a whole number, is a thousand as likely as it is one.
        boolean byCustom = doubtLine > 0 && customary && !(whole && byType == 0);
        long votes = byForm != 0 ? byForm : byCustom ? 1 : byType;
        return votes == 0 ? Convention.OPEN : votes > 0 ? spelling.one : spelling.other;
    }

    boolean inDoubt() {
        return doubtLine > 0;
    }

    /** The value is not quoted, since the column may be a sensitive one. */
    BadDataException unsettled(String file, String column) {
        return new BadDataException(file + ", line " + doubtLine + ", column " + column + ": the value could have "
                + spelling.one.description + " or " + spelling.other.description
                + ", and no value in the column settles it. " + spelling.remedy);
    }
}
