package io.clusterboost.readers.internal.values;

import io.clusterboost.readers.internal.blocks.Punctuation;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;

/** A kind of value that people spell by either of two conventions. */
public enum Spelling {
    NUMBER(Convention.DECIMAL_POINT, Convention.DECIMAL_COMMA, "Set decimalMark to '.' or ','."),
    DATE(Convention.DAY_FIRST, Convention.MONTH_FIRST, "Set dayFirst or monthFirst, or a dateFormat.");

    private static final Set<Class<?>> WHOLE =
            Set.of(Long.class, Integer.class, Short.class, Byte.class, BigInteger.class);
    public static final Set<Class<?>> INSTANTS = Set.of(Instant.class, OffsetDateTime.class, ZonedDateTime.class);

    private static final Set<Class<?>> FRACTIONS = Set.of(BigDecimal.class, Double.class, Float.class);
    private static final Set<Class<?>> LOCAL_TIMES =
            Set.of(LocalDate.class, LocalDateTime.class, java.sql.Date.class, Timestamp.class, Date.class);
    private static final Pattern DOTTED_DATE = Pattern.compile("\\d+\\..*");

    public final Convention one;
    public final Convention other;
    public final String remedy;

    Spelling(Convention one, Convention other, String remedy) {
        this.one = one;
        this.other = other;
        this.remedy = remedy;
    }

    public static boolean isWhole(Class<?> type) {
        return WHOLE.contains(ClassUtils.resolvePrimitiveIfNecessary(type));
    }

    public static @Nullable Spelling of(Class<?> type) {
        Class<?> boxed = ClassUtils.resolvePrimitiveIfNecessary(type);
        if (WHOLE.contains(boxed) || FRACTIONS.contains(boxed)) {
            return NUMBER;
        }
        return INSTANTS.contains(boxed) || LOCAL_TIMES.contains(boxed) ? DATE : null;
    }

    /** What the text means by this convention, as programs spell it; null if it means nothing by it. */
    public @Nullable String read(String text, Convention convention) {
        return this == NUMBER ? NumberText.plain(tidy(text), convention) : DateText.iso(tidy(text), convention);
    }

    /** With plain spaces and none around it, and with ASCII for the full-width forms of East Asian keyboards. */
    private static String tidy(String text) {
        char[] chars = text.toCharArray();
        for (int at = 0; at < chars.length; at++) {
            if (chars[at] >= '\uff01' && chars[at] <= '\uff5e') {
                chars[at] = (char) (chars[at] - '\uff01' + '!');
            } else if (Character.isSpaceChar(chars[at])) {
                chars[at] = ' ';
            }
        }
        return new String(chars).trim();
    }

    /**
     * Whether the text follows {@link #one} by a custom with no rival: {@code 1.234} between commas is what programs
     * write for a fraction, and nobody puts the month first in {@code 04.03.2024}.
     */
    public boolean isCustomary(String text, Punctuation dialect) {
        return this == NUMBER
                ? dialect.separator() == ',' && tidy(text).indexOf(',') < 0
                : DOTTED_DATE.matcher(tidy(text)).matches();
    }
}
