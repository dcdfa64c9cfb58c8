package io.clusterboost.benchmarks.input;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.UUID;

/** What Cluster Boost reads the shapes into where that is not a {@link Payment}. */
final class Items {

    private Items() {}

    record ByUuid(UUID id, String name, BigDecimal amount, String status, LocalDateTime createdDate) {}

    record ByText(String id, String name, BigDecimal amount, String status, LocalDateTime createdDate) {}

    record Wide(
            long id,
            String name,
            BigDecimal amount,
            String status,
            LocalDateTime createdDate,
            long count1,
            String text1,
            BigDecimal price1,
            String code1,
            LocalDateTime time1,
            long count2,
            String text2,
            BigDecimal price2,
            String code2,
            LocalDateTime time2,
            long count3,
            String text3,
            BigDecimal price3,
            String code3,
            LocalDateTime time3,
            long count4,
            String text4,
            BigDecimal price4,
            String code4,
            LocalDateTime time4,
            long count5,
            String text5,
            BigDecimal price5,
            String code5,
            LocalDateTime time5,
            long count6,
            String text6,
            BigDecimal price6,
            String code6,
            LocalDateTime time6,
            long count7,
            String text7,
            BigDecimal price7,
            String code7,
            LocalDateTime time7,
            long count8,
            String text8,
            BigDecimal price8,
            String code8,
            LocalDateTime time8,
            long count9,
            String text9,
            BigDecimal price9,
            String code9,
            LocalDateTime time9) {}

    @SuppressWarnings("NullAway.Init") // A bean is filled after it is made.
    public static final class Bean {

        private long id;
        private String name;
        private BigDecimal amount;
        private String status;
        private LocalDateTime createdDate;

        public long getId() {
            return id;
        }

        public void setId(long id) {
            this.id = id;
        }

        public String getName() {
            return name;
        }

        public void setName(String name) {
            this.name = name;
        }

        public BigDecimal getAmount() {
            return amount;
        }

        public void setAmount(BigDecimal amount) {
            this.amount = amount;
        }

        public String getStatus() {
            return status;
        }

        public void setStatus(String status) {
            this.status = status;
        }

        public LocalDateTime getCreatedDate() {
            return createdDate;
        }

        public void setCreatedDate(LocalDateTime createdDate) {
            this.createdDate = createdDate;
        }
    }
}
