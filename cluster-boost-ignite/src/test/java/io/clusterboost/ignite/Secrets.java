package io.clusterboost.ignite;

/** Values for {@code cluster.secret}, for tests alone. */
public final class Secrets {

    public static final String FIRST = "the first secret that these tests use";
    public static final String SECOND = "another one, which replaces it later";

    private Secrets() {}
}
