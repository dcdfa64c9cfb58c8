package io.clusterboost.jdbc.internal.dialect;

import java.sql.SQLException;

/** Puts something back as it was. */
@FunctionalInterface
public interface Undo extends AutoCloseable {

    Undo NOTHING = () -> {};

    @Override
    void close() throws SQLException;
}
