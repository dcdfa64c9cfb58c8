package io.clusterboost.examples.recipes;

import io.clusterboost.failover.app.Console;
import io.clusterboost.test.Application;
import java.util.Set;
import org.springframework.boot.SpringApplication;

/** The application as a node that takes commands. */
final class RecipeNode {

    private RecipeNode() {}

    public static void main(String[] arguments) {
        SpringApplication.run(new Class<?>[] {Recipes.class, Console.class}, arguments);
    }

    static Application at(Site site, int rowsPerSecond) {
        return Application.of(RecipeNode.class)
                .withDatabase(site.database)
                .withArguments("--spring.main.keep-alive=true", "--spring.batch.jdbc.initialize-schema=never")
                .withArguments(Sample.JOBS.stream()
                        // An account, or its group of entries, stands for ten rows.
                        .map(job -> "--batch.jobs." + job + ".rows-per-second="
                                + rowsPerSecond / (Set.of("billing", "ledger").contains(job) ? 10 : 1))
                        .toArray(String[]::new));
    }
}
