package io.clusterboost.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.kubernetes.client.openapi.models.V1CronJob;
import io.kubernetes.client.openapi.models.V1Deployment;
import io.kubernetes.client.openapi.models.V1PodTemplateSpec;
import io.kubernetes.client.openapi.models.V1Service;
import io.kubernetes.client.openapi.models.V1StatefulSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ManifestsIT {

    private final List<V1PodTemplateSpec> pods = List.of(
            Manifests.of(V1Deployment.class).get(0).getSpec().getTemplate(),
            Manifests.of(V1StatefulSet.class).get(0).getSpec().getTemplate(),
            Manifests.of(V1CronJob.class)
                    .get(0)
                    .getSpec()
                    .getJobTemplate()
                    .getSpec()
                    .getTemplate());

    /** The official client's models are made from the API's schema, and refuse unknown and missing fields. */
    @ParameterizedTest(name = "{index}")
    @MethodSource("io.clusterboost.deploy.Manifests#all")
    void fitsTheKubernetesApi(JsonObject manifest) throws ReflectiveOperationException {
        Class.forName("io.kubernetes.client.openapi.models.V1" + Manifests.kindOf(manifest))
                .getMethod("validateJsonElement", JsonElement.class)
                .invoke(null, manifest);
    }

    @Test
    void eachServiceLeadsToAPortOfAPod() {
        assertThat(Manifests.of(V1Service.class))
                .hasSize(2)
                .allSatisfy(service -> assertThat(pods)
                        .filteredOn(pod -> pod.getMetadata()
                                .getLabels()
                                .equals(service.getSpec().getSelector()))
                        .flatMap(pod -> pod.getSpec().getContainers().get(0).getPorts())
                        .anyMatch(port -> port.getName()
                                .equals(service.getSpec()
                                        .getPorts()
                                        .get(0)
                                        .getTargetPort()
                                        .getStrValue())));
    }

    @Test
    void noPodNamesAnIdThatOpenShiftWouldRefuse() {
        assertThat(Manifests.all().toString()).doesNotContain("runAsUser", "runAsGroup", "fsGroup");
    }
}
