package io.clusterboost.test;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.util.Map;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;

/** Lets H2 pass for another product, so that the SQL written for that product runs. It is no proof against the real one. */
public enum CompatibilityMode {
    ORACLE("Oracle", "Oracle"),
    SQL_SERVER("MSSQLServer", "Microsoft SQL Server");

    private static final String H2_CLOCK = "cast(extract(epoch from current_timestamp) * 1000 as bigint)";

    /** What H2 lacks in every mode, and what stands in for it: a lock hint, a collation, an endless wait, the session's id, zone and variables, and the clocks. */
    private static final Map<String, String> STAND_INS = Map.of(
            " with \\(holdlock\\)| collate Latin1_General_BIN2",
            "",
            "set lock_timeout -1",
            "set lock_timeout 2000",
            "sessiontimezone",
            "'UTC'",
            "select .* from session_context .*",
            "select '', '' where false",
            "@@spid",
            "session_id()",
            "datediff_big\\(.*?sysutcdatetime\\(\\)\\)",
            H2_CLOCK,
            "\\(round\\(\\(cast\\(sys_extract_utc.*?'FF3'\\)\\)\\)",
            H2_CLOCK);

    private final String mode;
    private final String product;

    CompatibilityMode(String mode, String product) {
        this.mode = mode;
        this.product = product;
    }

    /** Switches an H2 database to this mode, and returns a data source whose metadata names the other product. */
    public DataSource over(TestDatabase h2) {
        h2.execute("set mode " + mode);
        UnaryOperator<Object> metaData =
                real -> altering(DatabaseMetaData.class, real, "getDatabaseProductName", name -> product);
        UnaryOperator<Object> connection = real -> altering(Connection.class, real, "getMetaData", metaData);
        return altering(DataSource.class, h2.dataSource(), "getConnection", connection);
    }

    /** A stand-in that changes what one method returns. */
    private static <T> T altering(Class<T> type, Object real, String methodName, UnaryOperator<Object> change) {
        return type.cast(Proxy.newProxyInstance(
                CompatibilityMode.class.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    if (method.getName().equals("equals")) {
                        return proxy == arguments[0];
                    }
                    if (method.getName().equals("prepareStatement")) {
                        STAND_INS.forEach((lacking, standIn) ->
                                arguments[0] = ((String) arguments[0]).replaceAll(lacking, standIn));
                    }
                    try {
                        Object result = method.invoke(real, arguments);
                        return method.getName().equals(methodName) ? change.apply(result) : result;
                    } catch (InvocationTargetException thrown) {
                        throw thrown.getTargetException();
                    }
                }));
    }
}
