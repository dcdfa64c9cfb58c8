package io.clusterboost.examples.recipes;

import java.io.BufferedWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * Made-up input for the five jobs. For each account there are three charges, and ten entries, payments and customers.
 */
record Sample(JdbcTemplate jdbc, Path folder) {

    static final List<String> JOBS = List.of("billing", "ledger", "partner", "export", "fix");

    void load(int accounts) throws IOException {
        int rows = 10 * accounts;
        insert("account", accounts, "n, mod(n, 4) * 5, 0, 0");
        insert("charge", 3 * accounts, "n, (n + 2) / 3, mod(n, 700) / 100.0");
        insert("entry", rows, "n, mod(n, " + accounts + "), date '2027-01-01' + mod(n, 29), mod(n, 1999) / 10.0 - 90");
        insert(
                "customer",
                rows,
                "n, case mod(n, 100) when 0 then '=cmd ' else 'Customer ' end || n,"
                        + " case mod(n, 10) when 0 then 'USER' else 'user' end || n || '@example.com', mod(n, 500), 0");
        try (BufferedWriter file = Files.newBufferedWriter(partnerFile())) {
            file.write("H,NORTH,2027-01-31\n");
            BigDecimal total = BigDecimal.ZERO;
            for (int row = 1; row <= rows; row++) {
                BigDecimal amount = BigDecimal.valueOf(row % 50_000, 2);
                total = total.add(amount);
                file.write("D," + row + "," + amount + "\n");
            }
            file.write("T," + rows + "," + total + "\n");
        }
    }

    JobParameters parameters(String job, String run) {
        JobParametersBuilder parameters = new JobParametersBuilder().addString("run", run);
        switch (job) {
            case "billing" -> parameters.addString("day", "2027-01-31");
            case "partner" -> parameters.addString("file", partnerFile().toString());
            case "export" -> parameters.addString("file", exportFile().toString());
            case "fix" -> parameters.addString("bonus", "100");
            default -> {}
        }
        return parameters.toJobParameters();
    }

    Path partnerFile() {
        return folder.resolve("payments.csv");
    }

    Path exportFile() {
        return folder.resolve("entries.csv");
    }

    private void insert(String table, int rows, String values) {
        jdbc.execute("insert into " + table + " select " + values + " from (select cast(x as int) n from"
                + " generate_series(1, " + rows + ") as series(x)) numbers");
    }
}
