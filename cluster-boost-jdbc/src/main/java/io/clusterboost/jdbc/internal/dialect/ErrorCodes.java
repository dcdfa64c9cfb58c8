package io.clusterboost.jdbc.internal.dialect;

import java.sql.SQLException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One vendor's own errors. The same number means different things to different vendors, and an error may come from
 * any of an application's databases, so the driver that threw it decides whose codes apply.
 */
public final class ErrorCodes {

    /** What a user can do about an error whose state and message, with a blank between them, begin like this. */
    public record Remedy(Pattern error, String advice) {

        public Remedy(String error, String advice) {
            this(Pattern.compile(error), advice);
        }
    }

    static final ErrorCodes NONE = byState("", Map.of());

    private final Pattern drivers;
    private final boolean numbered;
    private final Map<ErrorKind, Pattern> errors = new EnumMap<>(ErrorKind.class);
    private final List<Remedy> remedies;

    private ErrorCodes(String drivers, boolean numbered, Map<ErrorKind, String> errors, Remedy... remedies) {
        this.drivers = Pattern.compile(drivers);
        this.numbered = numbered;
        errors.forEach((kind, pattern) -> this.errors.put(kind, Pattern.compile(pattern)));
        this.remedies = List.of(remedies);
    }

    /**
     * The errors of a vendor that tells them apart by their SQL state.
     *
     * @param drivers matches the names of the drivers' classes
     * @param errors for each kind, what matches its states
     */
    public static ErrorCodes byState(String drivers, Map<ErrorKind, String> errors, Remedy... remedies) {
        return new ErrorCodes(drivers, false, errors, remedies);
    }

    /** As {@link #byState}, for a vendor whose errors mostly go by a number. A pattern may match either. */
    public static ErrorCodes byNumber(String drivers, Map<ErrorKind, String> errors, Remedy... remedies) {
        return new ErrorCodes(drivers, true, errors, remedies);
    }

    static boolean say(ErrorKind kind, SQLException error) {
        return applyingTo(error).anyMatch(codes -> codes.match(kind, error));
    }

    static Optional<String> remedyFor(SQLException error) {
        String text = error.getSQLState() + " " + error.getMessage();
        return applyingTo(error)
                .flatMap(codes -> codes.remedies.stream())
                .filter(remedy -> remedy.error().matcher(text).lookingAt())
                .map(Remedy::advice)
                .findFirst();
    }

    private boolean match(ErrorKind kind, SQLException error) {
        Pattern pattern = errors.get(kind);
        return pattern != null
                && (pattern.matcher(String.valueOf(error.getSQLState())).matches()
                        || (numbered
                                && pattern.matcher(Integer.toString(error.getErrorCode()))
                                        .matches()));
    }

    /** Where no known driver threw the error, states still count, since no two vendors share one. */
    private static Stream<ErrorCodes> applyingTo(SQLException error) {
        List<ErrorCodes> all = Dialect.known().stream().map(Dialect::errorCodes).toList();
        Stream<String> thrower = Arrays.stream(error.getStackTrace()).limit(1).map(StackTraceElement::getClassName);
        return Stream.concat(Stream.of(error.getClass().getName()), thrower)
                .flatMap(name ->
                        all.stream().filter(codes -> codes.drivers.matcher(name).matches()))
                .findFirst()
                .map(Stream::of)
                .orElseGet(() -> all.stream().filter(codes -> !codes.numbered));
    }
}
