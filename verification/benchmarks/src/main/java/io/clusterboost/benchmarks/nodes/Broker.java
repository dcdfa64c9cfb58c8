package io.clusterboost.benchmarks.nodes;

import jakarta.jms.ObjectMessage;
import java.util.List;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.broker.BrokerService;
import org.springframework.batch.core.partition.PartitionHandler;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.integration.partition.MessageChannelPartitionHandler;
import org.springframework.batch.integration.partition.StepExecutionRequest;
import org.springframework.batch.integration.partition.StepExecutionRequestHandler;
import org.springframework.integration.core.MessagingTemplate;
import org.springframework.jms.connection.CachingConnectionFactory;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.jms.listener.SessionAwareMessageListener;
import org.springframework.jms.listener.SimpleMessageListenerContainer;

/** One node's end of stock remote partitioning over ActiveMQ: it works on requests, and can send them. */
final class Broker {

    private static final String QUEUE = "requests";
    private static final int WORKERS = 3;

    private final JobRepository repository;
    private final JmsTemplate sender;

    Broker(String url, JobRepository repository, Step worker) {
        ActiveMQConnectionFactory connections = new ActiveMQConnectionFactory(url);
        connections.setTrustedPackages(List.of("java.lang", "org.springframework.batch"));
        connections.setUseAsyncSend(true);
        connections.getPrefetchPolicy().setQueuePrefetch(1);
        this.repository = repository;
        this.sender = new JmsTemplate(new CachingConnectionFactory(connections));

        StepExecutionRequestHandler requests = new StepExecutionRequestHandler();
        requests.setJobRepository(repository);
        requests.setStepLocator(name -> worker);
        SimpleMessageListenerContainer listener = new SimpleMessageListenerContainer();
        listener.setConnectionFactory(connections);
        listener.setDestinationName(QUEUE);
        listener.setConcurrentConsumers(WORKERS);
        listener.setMessageListener((SessionAwareMessageListener<ObjectMessage>)
                (message, session) -> requests.handle((StepExecutionRequest) message.getObject()));
        listener.afterPropertiesSet();
        listener.start();
    }

    /** A broker in this process that keeps nothing on disk, which is its fastest form. */
    static BrokerService startServer() throws Exception {
        BrokerService server = new BrokerService();
        server.setPersistent(false);
        server.setUseJmx(false);
        server.addConnector("tcp://127.0.0.1:0");
        server.start();
        return server;
    }

    PartitionHandler handler(int partitions, int pollMillis) {
        MessagingTemplate messages = new MessagingTemplate();
        messages.setDefaultChannel((message, timeout) -> {
            sender.convertAndSend(QUEUE, message.getPayload());
            return true;
        });
        MessageChannelPartitionHandler handler = new MessageChannelPartitionHandler();
        handler.setStepName("worker");
        handler.setGridSize(partitions);
        handler.setMessagingOperations(messages);
        handler.setJobRepository(repository);
        handler.setPollInterval(pollMillis);
        try {
            handler.afterPropertiesSet();
        } catch (Exception incomplete) {
            throw new IllegalStateException(incomplete);
        }
        return handler;
    }
}
