package io.clusterboost.metrics.internal.report;

import io.clusterboost.metrics.JobReport;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Writes a report's components, and the figures that follow from them, as JSON. */
public final class ReportJson {

    private ReportJson() {}

    public static String render(JobReport report) {
        ObjectNode json = JsonMapper.shared().valueToTree(report);
        json.put("recordsPerSecond", report.recordsPerSecond());
        json.put("bottleneck", report.bottleneck().orElse(null));
        json.putPOJO("rowsByNode", report.rowsByNode());
        return json.toString();
    }
}
