// The cost of starting a process, which is subtracted from both sides.
int main() {}
