<?xml version="1.0" encoding="UTF-8"?>
<beans xmlns="http://www.springframework.org/schema/beans" xmlns:task="http://www.springframework.org/schema/task"
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
       xsi:schemaLocation="http://www.springframework.org/schema/beans https://www.springframework.org/schema/beans/spring-beans.xsd
                           http://www.springframework.org/schema/task https://www.springframework.org/schema/task/spring-task.xsd">

  <task:scheduler id="threads" pool-size="2"/>
  <bean id="scheduler" class="io.clusterboost.scheduler.LeaderElectionTaskScheduler">
    <property name="leaderElection" ref="election"/>
    <property name="taskScheduler" ref="threads"/>
  </bean>
  <task:annotation-driven scheduler="scheduler"/>
  <bean id="ticker" class="io.clusterboost.scheduler.PlainXmlIT$Ticker">
    <constructor-arg ref="fires"/>
  </bean>

  <bean class="org.springframework.scheduling.quartz.SchedulerFactoryBean">
    <property name="schedulerName" value="#{election.nodeName}"/>
    <property name="jobFactory">
      <bean class="io.clusterboost.scheduler.LeaderElectionJobFactory">
        <property name="leaderElection" ref="election"/>
        <property name="jobFactory">
          <bean class="org.springframework.scheduling.quartz.SpringBeanJobFactory"/>
        </property>
      </bean>
    </property>
    <property name="triggers">
      <bean class="org.springframework.scheduling.quartz.SimpleTriggerFactoryBean">
        <property name="name" value="often"/>
        <property name="repeatInterval" value="100"/>
        <property name="jobDetail">
          <bean class="org.springframework.scheduling.quartz.MethodInvokingJobDetailFactoryBean">
            <property name="name" value="tock"/>
            <property name="targetObject" ref="ticker"/>
            <property name="targetMethod" value="tock"/>
          </bean>
        </property>
      </bean>
    </property>
  </bean>

  <bean class="io.clusterboost.scheduler.ScheduleManagers" primary="true"/>

  <beans profile="CuratorLeaderLatch">
    <bean id="election" class="io.clusterboost.scheduler.CuratorLeaderLatch">
      <property name="connectString" value="#{ensemble}"/>
    </bean>
  </beans>

  <beans profile="CuratorLeaderSelector">
    <bean id="election" class="io.clusterboost.scheduler.CuratorLeaderSelector">
      <property name="connectString" value="#{ensemble}"/>
    </bean>
  </beans>

  <beans profile="ZooKeeperLeaderElection">
    <bean id="election" class="io.clusterboost.scheduler.ZooKeeperLeaderElection">
      <property name="connectString" value="#{ensemble}"/>
    </bean>
  </beans>

  <beans profile="JdbcLeaderElection">
    <bean id="election" class="io.clusterboost.scheduler.JdbcLeaderElection">
      <property name="dataSource" ref="database"/>
    </bean>
  </beans>
</beans>
