/* The locks that re2 takes. WASI has one thread, so they need do nothing. */
typedef int pthread_rwlock_t;
#define pthread_rwlock_init(lock, attributes) 0
#define pthread_rwlock_destroy(lock) 0
#define pthread_rwlock_rdlock(lock) 0
#define pthread_rwlock_wrlock(lock) 0
#define pthread_rwlock_unlock(lock) 0
