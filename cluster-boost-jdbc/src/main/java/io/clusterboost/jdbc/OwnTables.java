package io.clusterboost.jdbc;

/** The column types of Cluster Boost's own tables. {@link Schema} says what each is for. */
public record OwnTables(String longType, String nameType, String textType, String bytesType) {

    /** The statement with a type in place of each placeholder. */
    String render(String statement) {
        return statement
                .strip()
                .replace("{bytes}", bytesType)
                .replace("{long}", longType)
                .replace("{text}", textType)
                .replace("{name}", nameType);
    }
}
