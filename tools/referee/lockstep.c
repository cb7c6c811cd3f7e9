/* Preloaded into a server and its one client, which then share a virtual clock. The clock jumps
   ahead whenever both are waiting, so a match runs as fast as the processor allows and neither
   side ever misses a frame. lockstep.py makes the shared file and says how far to run. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <linux/futex.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#define MICROSECONDS 1000000LL
#define EPOCH_SECONDS 1700000000LL
/* A program that polls until some time has passed must see that time pass. */
#define MIN_WAIT_MICROSECONDS 500
#define MAX_WAIT_MICROSECONDS 100000
#define LOCK_RETRY_MICROSECONDS 50

struct side {
  int64_t deadline;
  int has_joined;
  /* It has found nothing to read since the other side last sent anything. */
  int is_idle;
  atomic_int wake_count;
};

/* The times are microseconds. lockstep.py knows the first two fields. */
static struct shared {
  _Atomic int64_t now;
  /* From this time on, the clock goes no faster than the real one. */
  _Atomic int64_t hurry_until;
  atomic_flag lock;
  struct side sides[2];
} *shared;
static struct side *self, *other;
static int has_sent;

__attribute__((constructor)) static void attach(void) {
  int file = open(getenv("LOCKSTEP_FILE"), O_RDWR);
  shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (shared == MAP_FAILED) abort();
  close(file);
  int index = atoi(getenv("LOCKSTEP_SIDE"));
  /* Only one side runs at a time, and handing over is far cheaper within one processor. */
  cpu_set_t processors;
  CPU_ZERO(&processors);
  CPU_SET(atoi(getenv("LOCKSTEP_PROCESSOR")), &processors);
  sched_setaffinity(0, sizeof processors, &processors);
  self = &shared->sides[index];
  other = &shared->sides[1 - index];
}

static void lock(void) {
  while (atomic_flag_test_and_set(&shared->lock)) usleep(LOCK_RETRY_MICROSECONDS);
}

static void unlock(void) { atomic_flag_clear(&shared->lock); }

/* Unlocks, and sleeps until the other side hands over in its turn. */
static void hand_over(void) {
  int wake_count = self->wake_count;
  other->wake_count++;
  unlock();
  syscall(SYS_futex, &other->wake_count, FUTEX_WAKE, 1, NULL, NULL, 0);
  syscall(SYS_futex, &self->wake_count, FUTEX_WAIT, wake_count, NULL, NULL, 0);
}

static void advance_to_first_deadline(void) {
  int is_other_first = other->has_joined && other->deadline < self->deadline;
  int64_t deadline = is_other_first ? other->deadline : self->deadline;
  if (deadline > shared->now) {
    if (shared->now >= shared->hurry_until) usleep(deadline - shared->now);
    shared->now = deadline;
  }
  if (is_other_first) other->is_idle = 0;
}

/* Returns the first result of `poll_once` that is not 0, or 0 after the timeout. */
static int wait_for(int (*poll_once)(void *), void *request, int64_t timeout) {
  if (timeout < 0 || timeout > MAX_WAIT_MICROSECONDS) timeout = MAX_WAIT_MICROSECONDS;
  if (timeout < MIN_WAIT_MICROSECONDS) timeout = MIN_WAIT_MICROSECONDS;
  lock();
  self->has_joined = 1;
  self->deadline = shared->now + timeout;
  if (has_sent) other->is_idle = 0;
  has_sent = 0;
  for (;;) {
    int result = poll_once(request);
    self->is_idle = result == 0 && shared->now < self->deadline;
    if (!self->is_idle) {
      unlock();
      return result;
    }
    if (other->is_idle || !other->has_joined) advance_to_first_deadline();
    if (shared->now < self->deadline) {
      hand_over();
      lock();
    }
  }
}

struct select_request {
  int count;
  fd_set wanted;
  fd_set *readable;
};

static int select_once(void *argument) {
  struct select_request *request = argument;
  struct timespec no_time = {0};
  if (request->readable) *request->readable = request->wanted;
  return pselect(request->count, request->readable, NULL, NULL, &no_time, NULL);
}

int select(int count, fd_set *readable, fd_set *writable, fd_set *failed, struct timeval *timeout) {
  struct select_request request = {.count = count, .readable = readable};
  if (readable) request.wanted = *readable;
  int is_console_poll = count == 1;
  if (is_console_poll) return select_once(&request);
  int64_t microseconds = timeout ? timeout->tv_sec * MICROSECONDS + timeout->tv_usec : -1;
  return wait_for(select_once, &request, microseconds);
}

struct epoll_request {
  int file;
  struct epoll_event *events;
  int capacity;
};

static int epoll_once(void *argument) {
  struct epoll_request *request = argument;
  return epoll_pwait(request->file, request->events, request->capacity, 0, NULL);
}

int epoll_wait(int file, struct epoll_event *events, int capacity, int milliseconds) {
  struct epoll_request request = {file, events, capacity};
  return wait_for(epoll_once, &request, milliseconds * 1000LL);
}

ssize_t sendto(int socket, const void *data, size_t size, int flags, __CONST_SOCKADDR_ARG to,
               socklen_t to_size) {
  has_sent = 1;
  return syscall(SYS_sendto, socket, data, size, flags, to, to_size);
}

ssize_t send(int socket, const void *data, size_t size, int flags) {
  return sendto(socket, data, size, flags, NULL, 0);
}

int clock_gettime(clockid_t clock, struct timespec *time) {
  int64_t now = shared->now;
  time->tv_sec = EPOCH_SECONDS + now / MICROSECONDS;
  time->tv_nsec = now % MICROSECONDS * 1000;
  return 0;
}

int gettimeofday(struct timeval *restrict time, void *restrict zone) {
  int64_t now = shared->now;
  time->tv_sec = EPOCH_SECONDS + now / MICROSECONDS;
  time->tv_usec = now % MICROSECONDS;
  return 0;
}
