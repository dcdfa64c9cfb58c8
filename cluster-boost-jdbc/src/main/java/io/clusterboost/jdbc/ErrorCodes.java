package io.clusterboost.jdbc;

import static io.clusterboost.jdbc.ErrorKind.DATA;
import static io.clusterboost.jdbc.ErrorKind.DENIED;
import static io.clusterboost.jdbc.ErrorKind.NO_SUCH_SESSION;
import static io.clusterboost.jdbc.ErrorKind.NULL_REFUSED;
import static io.clusterboost.jdbc.ErrorKind.PRESENT;
import static io.clusterboost.jdbc.ErrorKind.TRANSIENT;

import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One vendor's own errors. The same number means different things to different vendors, and an error may come from
 * any of an application's databases, so the driver that threw it decides which table applies.
 *
 * @param drivers matches the names of the drivers' classes
 * @param numbered whether errors go by their code, and not by their state
 * @param errors for each kind, what matches its codes or states
 */
record ErrorCodes(String drivers, boolean numbered, Map<ErrorKind, String> errors) {

    private static final ErrorCodes POSTGRESQL = new ErrorCodes(
            "org\\.postgresql\\..*",
            false,
            Map.of(
                    // Shutdown, start-up, a full house, time-outs, and a server that a failover has left read-only.
                    TRANSIENT, "57P0[1235]|53300|55P03|57014|25P0[34]|25006",
                    // An oversized index entry, and a trigger's refusal.
                    DATA, "54000|P0001",
                    PRESENT, "42P07|42710|42701"));

    private static final ErrorCodes MARIADB_AND_MYSQL = new ErrorCodes(
            "(org\\.mariadb|com\\.mysql)\\..*",
            true,
            Map.of(
                    // A lock wait, a row newer than the snapshot, shutdown, a killed query or session, a read-only
                    // server.
                    TRANSIENT, "1205|1020|1053|1180|1317|1927|1969|3024|4031|1290|1836",
                    // A bad label, text or geometry, a missing value, a view's check, no partition, a signal, a check.
                    DATA, "1265|1366|3988|1416|1364|1369|1526|1644|3819|3643",
                    NULL_REFUSED, "1048|1364",
                    PRESENT, "1060|1061|1062",
                    DENIED, "1142|1143",
                    NO_SUCH_SESSION, "1094"));

    private static final ErrorCodes H2 = new ErrorCodes(
            "org\\.h2\\..*",
            false,
            Map.of(
                    // A lock wait, a cancelled statement, a closed session or database, a concurrent update.
                    TRANSIENT, "HYT00|57014|90067|90098|90121|90131",
                    // Bad hex, and a trigger's refusal.
                    DATA, "9000[34]|90044",
                    PRESENT, "42S21",
                    DENIED, "90096"));

    private static final ErrorCodes ORACLE = new ErrorCodes(
            "oracle\\..*",
            true,
            Map.of(
                    // A deadlock, a busy row, a transaction that cannot be serialized.
                    TRANSIENT, "60|54|30006|8177",
                    // A long value, a null, text that is no number, a trigger's refusal.
                    DATA, "12899|1407|1722|20\\d{3}",
                    NULL_REFUSED, "1400|1407",
                    PRESENT, "1|955|1430",
                    DENIED, "1031|41900"));

    private static final ErrorCodes SQL_SERVER = new ErrorCodes(
            "com\\.microsoft\\.sqlserver\\..*",
            true,
            Map.of(
                    // A deadlock, a lock wait, a conflict under snapshot isolation.
                    TRANSIENT, "1205|1222|3960",
                    // Overflows, failed conversions, long values, and what a trigger throws.
                    DATA, "220|241|242|245|2628|8114|8115|[5-9]\\d{4}",
                    NULL_REFUSED, "515",
                    PRESENT, "1913|2627|2705|2714",
                    DENIED, "229"));

    private static final List<ErrorCodes> ALL = List.of(POSTGRESQL, MARIADB_AND_MYSQL, H2, ORACLE, SQL_SERVER);

    /** Where no known driver threw the error, states still count, since no two vendors share one. */
    static boolean say(ErrorKind kind, SQLException error) {
        return of(error)
                .map(Stream::of)
                .orElseGet(() -> ALL.stream().filter(codes -> !codes.numbered))
                .anyMatch(codes -> (codes.numbered ? Integer.toString(error.getErrorCode()) : "" + error.getSQLState())
                        .matches(codes.errors.getOrDefault(kind, "")));
    }

    private static Optional<ErrorCodes> of(SQLException error) {
        Stream<String> thrower = Arrays.stream(error.getStackTrace()).limit(1).map(StackTraceElement::getClassName);
        return Stream.concat(Stream.of(error.getClass().getName()), thrower)
                .flatMap(name -> ALL.stream().filter(codes -> name.matches(codes.drivers)))
                .findFirst();
    }
}
