package io.clusterboost.metrics.internal.progress;

import java.io.PrintStream;
import java.util.List;

/** One line on a terminal, drawn over and over. Of steps that run side by side it shows the first. */
public final class ProgressBar implements ProgressDisplay {

    private static final String ERASE_LINE = "\033[K";
    private static final int WIDTH = 79;

    private final PrintStream terminal;
    private boolean drawn;

    public ProgressBar(PrintStream terminal) {
        this.terminal = terminal;
    }

    @Override
    public void show(List<Progress> running, long nanos) {
        if (drawn || !running.isEmpty()) {
            drawn = !running.isEmpty();
            String bar = drawn ? running.get(0).toBar() : "";
            // The cursor goes back to the margin, so a log line replaces the bar and the next bar appears below it.
            terminal.print(ERASE_LINE + bar.substring(0, Math.min(WIDTH, bar.length())) + "\r");
            terminal.flush();
        }
    }
}
