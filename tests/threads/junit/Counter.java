package shop;

class Counter {
    private int count;

    void add() {
        count++;
    }

    synchronized void addSafely() {
        count++;
    }

    int afterTwoThreads(Runnable work) throws InterruptedException {
        Thread first = new Thread(work), second = new Thread(work);
        first.start();
        second.start();
        first.join();
        second.join();
        return count;
    }
}
