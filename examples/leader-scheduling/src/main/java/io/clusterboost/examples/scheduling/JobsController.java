package io.clusterboost.examples.scheduling;

import io.clusterboost.scheduler.ScheduleManager;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/jobs")
class JobsController {

    private final ScheduleManager schedules;

    JobsController(ScheduleManager schedules) {
        this.schedules = schedules;
    }

    @PostMapping("/pause")
    void pause() {
        schedules.pause();
    }

    @PostMapping("/resume")
    void resume() {
        schedules.resume();
    }

    @PostMapping("/relinquish")
    void relinquish() {
        schedules.relinquishLeadership();
    }

    @GetMapping("/is-leader")
    boolean isLeader() {
        return schedules.isLeader();
    }

    @GetMapping("/participants")
    Map<String, Boolean> participants() {
        return schedules.getParticipants();
    }
}
