package io.clusterboost.jdbc.internal.dialect;

/** The column types of Cluster Boost's own tables. {@code Schema} says what each is for. */
public record OwnColumnTypes(String longType, String nameType, String textType, String bytesType) {

    /** The statement with a type in place of each placeholder. */
    public String render(String statement) {
        return statement
                .strip()
                .replace("{bytes}", bytesType)
                .replace("{long}", longType)
                .replace("{text}", textType)
                .replace("{name}", nameType);
    }
}
