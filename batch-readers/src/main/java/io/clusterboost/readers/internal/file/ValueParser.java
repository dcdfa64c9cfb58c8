package io.clusterboost.readers.internal.file;

import io.clusterboost.jdbc.internal.columns.OtherValues;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.BadValueException;
import io.clusterboost.mapping.internal.convert.Conversion;
import io.clusterboost.mapping.internal.convert.Conversions;
import io.clusterboost.mapping.internal.shape.Binding;
import io.clusterboost.readers.internal.values.Convention;
import io.clusterboost.readers.internal.values.DateText;
import io.clusterboost.readers.internal.values.NotFinite;
import io.clusterboost.readers.internal.values.NumberText;
import io.clusterboost.readers.internal.values.Spelling;
import io.clusterboost.readers.internal.values.Zones;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a value in any spelling that leaves no doubt, by rewriting it as programs spell it. */
final class ValueParser {

    private static final Set<String> LIKE_NULL = Set.of("NULL", "null", "\\N", "NA", "N/A", "n/a", "#N/A", "None", "-");
    private static final Pattern WITH_OFFSET = Pattern.compile(".*T.*[-+Z].*");
    private static final ZonedDateTime SOME_TIME = LocalDate.of(1999, 1, 1).atStartOfDay(ZoneOffset.UTC);
    private static final Pattern SHORTENED = Pattern.compile("[-\\d.]{1,40}[eE]\\+?\\d{1,4}");

    private final PlannedFile file;
    private final boolean whole;
    private final Binding.Slot slot;
    private final Class<?> type;
    private final Conversion conversion;
    private final Conversion ofLiterals;
    private final Convention convention;
    private final @Nullable Spelling spelling;
    private final @Nullable DateTimeFormatter format;
    private final @Nullable ZoneId zone;

    ValueParser(PlannedFile file, Binding.Slot slot) {
        this.file = file;
        this.whole = Spelling.isWhole(slot.target().type());
        this.slot = slot;
        this.type = slot.target().type();
        Optional<Format.Reading> own = file.columns().options().format.ownReading(slot.target());
        this.conversion = own.map(Format.Reading::ofText)
                .or(() -> Conversions.find(String.class, type))
                .orElseThrow(() -> new BadDataException(file.plan().name() + ", column "
                        + slot.target().name() + ": text cannot become a " + type.getSimpleName() + "."));
        this.ofLiterals = own.map(Format.Reading::ofLiteral).orElse(conversion);
        this.convention = file.plan().conventions().get(slot.source());
        this.spelling = Spelling.of(type);
        this.format = spelling == Spelling.DATE ? file.columns().dateFormat(slot) : null;
        this.zone = file.columns().options().zone;
    }

    /** No convention bears on a value whose spelling the format fixes. */
    Object parseLiteral(String text) {
        return spelling == Spelling.DATE || slot.target().alsoHolds().test(text) ? parse(text) : ofLiterals.apply(text);
    }

    Object parse(String text) {
        if (slot.target().alsoHolds().test(text)) {
            return text;
        }
        try {
            if (spelling == null) {
                return conversion.apply(type == LocalTime.class ? DateText.isoTime(text) : text);
            }
            String plain = format != null ? formatted(text, format) : plain(text, spelling);
            if (slot.target().alsoHolds() == OtherValues.INSTANTS
                    && WITH_OFFSET.matcher(plain).matches()) {
                return Conversions.between(String.class, OffsetDateTime.class).apply(plain);
            }
            return conversion.apply(spelling == Spelling.DATE ? zoned(plain) : complete(text, plain));
        } catch (BadValueException misfit) {
            Optional<Object> notFinite = NotFinite.of(text, type, file.columns().intoMaps());
            if (notFinite.isPresent()) {
                return notFinite.get();
            }
            String hint = LIKE_NULL.contains(text) ? ". If it stands for no value, set nullMarkers." : "";
            throw new BadValueException(
                    text, hint.isEmpty() ? misfit.problem() : misfit.problem().replaceFirst("\\..*", "") + hint);
        }
    }

    private String plain(String text, Spelling kind) {
        String decided = convention == Convention.OPEN ? null : kind.read(text, convention);
        if (decided != null) {
            return decided;
        }
        String one = kind.read(text, kind.one);
        String other = kind.read(text, kind.other);
        if (one == null && other == null) {
            throw new BadValueException(
                    text,
                    kind == Spelling.NUMBER
                            ? "is not a number"
                            : text.strip().matches("\\d{4}-\\d\\d-\\d\\d")
                                    ? "is not a date: the calendar has no such day"
                                    : "is not a date with a four-digit year. For another spelling, set a dateFormat.");
        }
        if (convention != Convention.OPEN) {
            throw new BadValueException(
                    text, "is not spelled like the rest of the column, which has " + convention.description);
        }
        if (one == null || other == null || one.equals(other)) {
            return Objects.requireNonNull(one != null ? one : other);
        }
        return file.settleLate(slot) == kind.one ? one : other;
    }

    /** Refuses a number that has lost digits, or would lose the one thing that sets it apart from the others. */
    private String complete(String text, String plain) {
        if (whole && SHORTENED.matcher(plain).matches() && new BigDecimal(plain).scale() < 0) {
            throw new BadValueException(text, "is a whole number with digits left out, as a spreadsheet shortens it");
        }
        String currency = NumberText.currencyIn(text);
        if (!currency.isEmpty() && !currency.equals(file.currencyOf(slot))) {
            throw new BadValueException(text, "is in another currency than the values above it");
        }
        return plain;
    }

    /**
     * A format for the whole file may meet a column that a program wrote, so ISO's notation is still understood, unless
     * the format too begins with the year.
     */
    private static String formatted(String text, DateTimeFormatter format) {
        try {
            TemporalAccessor time = format.parseBest(text, ZonedDateTime::from, LocalDateTime::from, LocalDate::from);
            // Half a time, such as an hour on a 12-hour clock with no AM or PM, would be dropped without a word.
            if (time instanceof LocalDate && format.parse(text).isSupported(ChronoField.HOUR_OF_AMPM)) {
                throw new BadValueException(
                        text, "has a time that the dateFormat leaves open: HH is the hour of the day");
            }
            if (time instanceof ZonedDateTime zoned) {
                return zoned.toOffsetDateTime().toString();
            }
            if (format.parse(text).query(TemporalQueries.zone()) != null) {
                throw new BadValueException(text, "has a zone but no time of day");
            }
            return (time instanceof LocalDate date ? date.atStartOfDay() : time).toString();
        } catch (DateTimeParseException otherwise) {
            boolean rival = format.format(SOME_TIME).startsWith("" + SOME_TIME.getYear());
            String iso = !rival && text.matches("\\d{4}-.*") ? DateText.iso(text, Convention.OPEN) : null;
            if (iso == null) {
                throw new BadValueException(text, "is not a date in the dateFormat");
            }
            return iso;
        }
    }

    /** Crosses between local times and instants only in a zone that the user named. */
    private String zoned(String iso) {
        boolean wantsOffset = Spelling.INSTANTS.contains(type);
        if (wantsOffset == WITH_OFFSET.matcher(iso).matches()) {
            return iso;
        }
        if (zone == null) {
            throw new BadValueException(
                    iso,
                    (wantsOffset
                                    ? "has no offset, which the column needs"
                                    : "has an offset, which the column cannot hold")
                            + ". Set the zone of the local times.");
        }
        if (!wantsOffset) {
            return OffsetDateTime.parse(iso)
                    .atZoneSameInstant(zone)
                    .toLocalDateTime()
                    .toString();
        }
        return iso + Zones.offsetOf(LocalDateTime.parse(iso), zone);
    }
}
