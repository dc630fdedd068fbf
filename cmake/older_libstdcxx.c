// GCC 12 gave std::condition_variable::wait a new symbol version, only to let threads be cancelled
// in it. That one symbol would keep a wheel off systems with GCC 11's library, such as RHEL 9 and
// Amazon Linux 2023, so the linker sends its calls here, and on to the older version.
__asm__(
    ".symver older_wait,_ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE@GLIBCXX_3.4.11");
void older_wait(void* condition, void* lock);

void __wrap__ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE(void* condition, void* lock) {
  older_wait(condition, lock);
}
