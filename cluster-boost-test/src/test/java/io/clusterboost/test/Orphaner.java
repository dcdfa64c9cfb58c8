package io.clusterboost.test;

/** Starts a server and a frozen node, says where they are, and waits to be killed. */
final class Orphaner {

    private Orphaner() {}

    public static void main(String[] arguments) throws Exception {
        TestDatabase database = TestDatabase.postgres();
        Node node = Nodes.of(Application.of(EchoNode.class)).start();
        node.freeze();
        System.out.println("left " + node.pid() + " " + database.url().split("[:/]+", -1)[3] + " "
                + Queries.value(database, "show data_directory") + ".");
        Thread.currentThread().join();
    }
}
