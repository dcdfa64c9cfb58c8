<?xml version="1.0" encoding="UTF-8"?>
<beans xmlns="http://www.springframework.org/schema/beans" xmlns:task="http://www.springframework.org/schema/task"
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
       xsi:schemaLocation="http://www.springframework.org/schema/beans https://www.springframework.org/schema/beans/spring-beans.xsd
                           http://www.springframework.org/schema/task https://www.springframework.org/schema/task/spring-task.xsd">
  <task:scheduled-tasks>
    <task:scheduled ref="east" method="tick" fixed-rate="50"/>
    <task:scheduled ref="west" method="tick" fixed-rate="50"/>
    <task:scheduled ref="east" method="refresh" fixed-delay="50"/>
  </task:scheduled-tasks>
</beans>
